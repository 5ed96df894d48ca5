import type { Feature } from '../../pipeline/feature.ts';
import { check_sharing, sync_add, sync_headers, sync_list, sync_remove, sync_retitle, sync_text } from './handlers.ts';
export const sync = {
  handlers: { sync_list, sync_headers, sync_text, sync_add, sync_retitle, sync_remove, check_sharing },
} satisfies Feature;
