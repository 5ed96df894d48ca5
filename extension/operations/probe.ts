import { resolveAccount } from '../../shared/allowlist.ts';
import { errorBody } from '../../shared/errors.ts';
import type { Probe } from '../../shared/operations/session.ts';
import { STUDIO_KINDS } from '../../shared/studio-kinds.ts';
import { accountsInOrder } from '../notebooklm/accounts.ts';
import type { Call } from '../notebooklm/batchexecute.ts';
import { markdown } from '../notebooklm/document.ts';
import { mediaUrl } from '../notebooklm/media.ts';
import { getNotebook, getOverview, listRecentNotebooks } from '../notebooklm/notebooks.ts';
import { listNotes } from '../notebooklm/notes.ts';
import { searchPassages } from '../notebooklm/passages.ts';
import { getAccountLimits, getMeter } from '../notebooklm/quota.ts';
import { Reader } from '../notebooklm/reader.ts';
import { listRuns } from '../notebooklm/research.ts';
import { at } from '../notebooklm/slots.ts';
import { getSourceBlocks } from '../notebooklm/sources.ts';
import { getArtifact, listArtifacts } from '../notebooklm/studio.ts';
import { entriesFor, openNotebook } from '../policy/allowed.ts';
import { RENDERERS } from './artifact-text.ts';
import type { Handler } from './context.ts';

/** Only our own words go into the report, so that it can be shared. */
export const probe_reads: Handler<'probe_reads'> = async (_input, { allowlist, caller, signal }) => {
  const probes: Probe[] = [];
  const pinned = resolveAccount(allowlist, caller.account);
  const [entry] = allowlist.fault ? [] : entriesFor(allowlist, pinned);
  const opened = entry && (await openNotebook(entry.id, entry.account ?? pinned, signal).catch(() => undefined));
  const google = new Reader(
    opened?.account ?? entry?.account ?? pinned ?? (await accountsInOrder().next()).value,
    signal,
  );

  async function probe<Result>(name: string, call: Call<Result> | undefined, check?: (result: Result) => unknown) {
    if (!call) return void probes.push({ name, outcome: 'not tried' });
    try {
      const result = await google.read(call);
      check?.(result);
      probes.push({ name, call: call.id, outcome: 'ok' });
      return result;
    } catch (error) {
      const { code, message } = errorBody(error);
      probes.push({
        name,
        call: call.id,
        outcome: code,
        detail: code === 'UPSTREAM_SCHEMA_DRIFT' ? message : undefined,
      });
      return undefined;
    }
  }

  await probe('recent notebooks', listRecentNotebooks);
  await probe('limits', getAccountLimits);
  await probe('meter', getMeter);
  const notebook = await probe('notebook', entry && getNotebook(entry.id));
  await probe('summary', entry && getOverview(entry.id));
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
