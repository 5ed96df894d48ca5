import { resolveAccount } from '../../../shared/allowlist.ts';
import type { WorkerResult } from '../../../shared/contracts/index.ts';
import { errorBody } from '../../../shared/errors.ts';
import { STUDIO_KINDS } from '../../../shared/studio-kinds.ts';
import { accountsInOrder } from '../../google/accounts.ts';
import type { Call } from '../../google/batchexecute.ts';
import { getConnectedApps } from '../../google/connected-apps.ts';
import { markdown } from '../../google/document.ts';
import { getAccountLimits, getMeter } from '../../google/meter.ts';
import { listPage, listRecentNotebooks, PAGED_CALL_IDS } from '../../google/notebook-list.ts';
import { getNotebook } from '../../google/notebook-row.ts';
import { Reader } from '../../google/reader.ts';
import { getSharing } from '../../google/sharing.ts';
import { at } from '../../google/slots.ts';
import type { Handler } from '../../pipeline/context.ts';
import { entriesFor, openNotebook } from '../../pipeline/grants.ts';
import { getOverview } from '../notebooks/wire.ts';
import { listNotes } from '../notes/wire.ts';
import { listRuns } from '../research/wire.ts';
import { searchPassages } from '../sources/passages-wire.ts';
import { getSourceBlocks } from '../sources/wire.ts';
import { mediaUrl } from '../studio/media-wire.ts';
import { RENDERERS } from '../studio/render.ts';
import { getArtifact, listArtifacts } from '../studio/wire.ts';
import { Observations } from './observations.ts';

/** Only our own words go into the report, so that it can be shared. */
export const probe_reads: Handler<'probe_reads'> = async (_input, { allowlist, caller, signal }) => {
  const probes: WorkerResult<'probe_reads'>['probes'] = [];
  const pinned = resolveAccount(allowlist, caller.account);
  const [entry] = allowlist.fault ? [] : entriesFor(allowlist, pinned);
  const opened = entry && (await openNotebook(entry.id, entry.account ?? pinned, signal).catch(() => undefined));
  const google = new Reader(
    opened?.account ?? entry?.account ?? pinned ?? (await accountsInOrder().next()).value,
    signal,
  );

  async function probe<Result>(name: string, call: Call<Result> | undefined, check?: (result: Result) => unknown) {
    if (!call) return void probes.push({ name, outcome: 'not tried' });
    // The check runs as part of decoding, so that a fault in it gives the reply's skeleton too.
    const decode = (raw: unknown[]) => {
      const result = call.decode(raw);
      check?.(result);
      return result;
    };
    const observations = new Observations(() => call.notebook);
    try {
      const result = await google.read({ ...call, decode });
      probes.push({ name, call: call.id, outcome: 'ok' });
      return result;
    } catch (error) {
      const { code, message } = errorBody(error);
      const detail = code === 'UPSTREAM_SCHEMA_DRIFT' ? message : undefined;
      probes.push({ name, call: call.id, outcome: code, detail, skeleton: observations.skeletonOf(call.id) });
      return undefined;
    } finally {
      observations.stop();
    }
  }

  await probe('recent notebooks', listRecentNotebooks);
  for (const call of PAGED_CALL_IDS) await probe(`notebooks by page (${call})`, listPage(call));
  await probe('limits', getAccountLimits);
  await probe('meter', getMeter);
  const notebook = await probe('notebook', entry && getNotebook(entry.id));
  await probe('summary', entry && getOverview(entry.id));
  await probe('sharing', entry && getSharing(entry.id));
  await probe('connected apps', entry && getConnectedApps(entry.id));
  await probe('notes', entry && listNotes(entry.id));
  const source = notebook?.sources.find(({ status }) => status === 'ready');
  await probe('source text', entry && source && getSourceBlocks(entry.id, source.id), (blocks) => markdown(blocks));
  await probe('passage search', entry && source && searchPassages(entry.id, 'summary'));
  await probe('research runs', entry && listRuns(entry.id));
  const artifacts = await probe('artifacts', entry && listArtifacts(entry.id));
  for (const [kind, { holds, files }] of Object.entries(STUDIO_KINDS)) {
    const ready = artifacts?.find((artifact) => artifact.kind === kind && artifact.status === 'ready');
    const [[format = '', place = []] = []] = Object.entries(files);
    await probe(kind, entry && ready && getArtifact(entry.id, ready.id), ({ row }) =>
      holds === 'media' ? mediaUrl(at(row, ...place)) : RENDERERS[holds](at(row, ...place), format, ''),
    );
  }
  return { probes };
};
