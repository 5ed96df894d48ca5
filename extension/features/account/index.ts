import type { Feature } from '../../pipeline/feature.ts';
import { get_health } from './health.ts';
import { check_lock, check_sources, end_session, reload_if_stale } from './lock.ts';
import { list_mutations, mark_returned } from './mutations.ts';
import { open_notebooks_page } from './open-page.ts';
import { probe_reads } from './probe.ts';
import { setup_auth } from './sign-in.ts';
import { end_trial, start_trial } from './trial.ts';
export const account = {
  handlers: {
    start_trial,
    end_trial,
    ping: async () => ({}),
    get_health,
    setup_auth,
    check_lock,
    check_sources,
    end_session,
    reload_if_stale,
    open_notebooks_page,
    probe_reads,
    list_mutations,
    mark_returned,
  },
} satisfies Feature;
