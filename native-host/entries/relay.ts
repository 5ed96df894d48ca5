import { runRelay } from '../relay/run-relay.ts';

export { onWarm } from '../warm.ts';

runRelay();
