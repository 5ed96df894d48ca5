import { runRelay } from '../relay/relay.ts';

export { onWarm } from '../warm.ts';

runRelay();
