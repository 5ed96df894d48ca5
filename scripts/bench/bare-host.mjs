// A native host that only moves base64 chunks: the floor for a transfer through Chrome's native messaging.
const chunk = Buffer.alloc(512 * 1024, 'bytes');
let received = Buffer.alloc(0);

process.stdin.on('data', (data) => {
  received = Buffer.concat([received, Buffer.from(data)]);
  while (received.length >= 4 && received.length >= 4 + received.readUInt32LE()) {
    const end = 4 + received.readUInt32LE();
    const { base64 } = JSON.parse(received.toString('utf8', 4, end));
    received = received.subarray(end);
    const reply = JSON.stringify(
      base64 ? { size: Buffer.from(base64, 'base64').length } : { base64: chunk.toString('base64') },
    );
    process.stdout.write(new Uint8Array(Uint32Array.of(reply.length).buffer));
    process.stdout.write(reply);
  }
});
