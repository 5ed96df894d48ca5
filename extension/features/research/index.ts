import type { Feature } from '../../pipeline/feature.ts';
import { get_research, start_research } from './handlers.ts';
import { import_research } from './import.ts';
import { researchCreation } from './kinds.ts';
import { runsIn } from './listing.ts';
export const research = {
  handlers: { start_research, get_research, import_research },
  kinds: [researchCreation],
  ids: { research_id: { noun: 'research run', listedBy: 'get_research', list: runsIn } },
} satisfies Feature;
