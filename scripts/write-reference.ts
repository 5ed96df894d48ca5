import { writeFileSync } from 'node:fs';
import { REFERENCE_PATH, reference } from './reference.ts';

writeFileSync(REFERENCE_PATH, reference());
