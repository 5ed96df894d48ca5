import type { Feature } from '../../pipeline/feature.ts';
import { export_files } from './files.ts';
import { export_list } from './list.ts';

export const exporting = { handlers: { export_list, export_files } } satisfies Feature;
