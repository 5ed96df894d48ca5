import { sleep } from '../../shared/async.ts';

/** Chrome silently sends a POST again when its connection dies before the reply. Only the request's timing shows it. */
export interface Trace {
  resent: 'no' | 'maybe' | 'yes';
  /** How long before the second copy the first one's connection was already gone. */
  reconnectMs: number;
  /** It left late. So does one on a busy machine, but also a second copy on a connection that another request reopened. */
  wasDelayed?: boolean;
}

const HTTP1_GAP_MS = 20;
const HTTP2_GAP_MS = 100;
const BUFFERED_ENTRIES = 5000;

let underWay = 0;

function traceOf(entry: PerformanceEntry | undefined): Trace {
  if (!(entry instanceof PerformanceResourceTiming) || !entry.requestStart) return { resent: 'maybe', reconnectMs: 0 };
  const gap = entry.requestStart - entry.fetchStart;
  const reconnectMs = entry.connectEnd - entry.connectStart;
  // A read has just warmed the connection, so a new one means that it died.
  if (entry.nextHopProtocol.startsWith('http/1') ? gap > HTTP1_GAP_MS : reconnectMs > 0)
    return { resent: 'yes', reconnectMs };
  return { resent: gap > HTTP2_GAP_MS ? 'maybe' : 'no', reconnectMs, wasDelayed: gap > HTTP1_GAP_MS };
}

/** `url` must be unique, and `request` must read the whole body. */
export async function traced<T>(url: string, request: () => Promise<T>, report: (trace: Trace) => void): Promise<T> {
  if (underWay++ === 0) {
    performance.clearResourceTimings();
    performance.setResourceTimingBufferSize(BUFFERED_ENTRIES);
  }
  try {
    return await request();
  } finally {
    const entry = () => performance.getEntriesByName(url)[0];
    if (!entry()) await sleep(5);
    report(traceOf(entry()));
    underWay--;
  }
}
