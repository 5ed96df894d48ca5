import fc from 'fast-check';

/** Seeded, so that a failure can be repeated. FUZZ_SEED and FUZZ_RUNS widen the search. */
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 20_270_102),
  numRuns: Number(process.env.FUZZ_RUNS ?? 150),
});

export { fc };

export function splitAt(bytes: Uint8Array, cuts: number[]): Uint8Array[] {
  const points = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return points.slice(1).map((end, index) => bytes.subarray(points[index], end));
}

export async function* streamOf(...chunks: (string | Uint8Array)[]): AsyncGenerator<Uint8Array> {
  for (const chunk of chunks) yield typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
}
