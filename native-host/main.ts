export { onWarm } from './warm.ts';

const args = process.argv.slice(2);

// Chrome starts the relay with the extension's origin as its argument.
if (args[0]?.startsWith('chrome-extension://')) void import('./relay/relay.ts').then(({ runRelay }) => runRelay());
else void import('./cli/run.ts').then(({ runCommand }) => runCommand(args));
