import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { REPO, type Rig } from '../../tests/support/rig.ts';
import { timed } from './measure.ts';

const PORT = `
  const port = chrome.runtime.connectNative('bench.bare');
  const waiting = [];
  port.onMessage.addListener((message) => waiting.shift()(message));
  const ask = (message) => new Promise((resolve) => { waiting.push(resolve); port.postMessage(message); });
  const url = 'https://accounts.google.com/bare';`;

const up = (chunks: number) => `
  const parts = [];
  await Promise.all([1, 2, 3, 4].map(async () => {
    for (let count = 0; count < ${chunks / 4}; count++) parts.push(new Blob([Uint8Array.fromBase64((await ask({})).base64)]));
  }));
  await fetch(url, { method: 'POST', body: new Blob(parts) });`;

const DOWN = `
  const reader = (await fetch(url, { cache: 'no-store' })).body.getReader({ mode: 'byob' });
  const inFlight = [];
  for (let read; !(read = await reader.read(new Uint8Array(524288), { min: 524288 })).done; ) {
    if (inFlight.push(ask({ base64: read.value.toBase64() })) === 4) await inFlight.shift();
  }
  await Promise.all(inFlight);`;

/** Milliseconds for the same bytes with no server, socket, file, digest or guard. */
export async function bareTransfer(rig: Rig, way: string, bytes: Buffer): Promise<number> {
  const { userDataDir, extension } = rig.browser.options;
  const path = rig.write(
    join(rig.root, 'bare-host'),
    `#!/bin/sh\nexec '${process.execPath}' '${join(REPO, 'scripts/bench/bare-host.mjs')}'\n`,
  );
  chmodSync(path, 0o700);
  const manifest = {
    name: 'bench.bare',
    description: 'Bare',
    path,
    type: 'stdio',
    allowed_origins: [`chrome-extension://${extension.extension_id}/`],
  };
  rig.write(join(userDataDir, 'NativeMessagingHosts/bench.bare.json'), JSON.stringify(manifest));
  rig.google.on(
    'accounts',
    (exchange) => exchange.request.resume().on('end', () => exchange.http(200, way === 'Up' ? '' : bytes)),
    { when: ({ params }) => params === '/bare' },
  );
  const { worker, close } = await rig.browser.attach();
  // With a debugger attached, Chrome would also copy the bytes to it.
  await worker.evaluate(
    `void setTimeout(async () => { await fetch('https://accounts.google.com/begin'); ${PORT} ${way === 'Up' ? up(bytes.length / 2 ** 19) : DOWN} port.disconnect(); await fetch('https://accounts.google.com/end'); }, 1000)`,
  );
  const reached = (mark: string) =>
    new Promise<void>((resolve) =>
      rig.google.on('accounts', (exchange) => resolve(exchange.http(200)), { when: ({ params }) => params === mark }),
    );
  const [begun, ended] = [reached('/begin'), reached('/end')];
  await close();
  await begun;
  return timed(() => ended);
}
