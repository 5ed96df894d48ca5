import { text } from 'node:stream/consumers';
import type { CallHandler } from './calls.ts';
import { chat } from './chat.ts';
import { fits, text as isText } from './forms.ts';
import { NOTE_WRITES } from './note-writes.ts';
import { NOTEBOOK_WRITES } from './notebook-writes.ts';
import { appPage, landingPage, SESSION_ID, tokenFor } from './pages.ts';
import { READS } from './reads.ts';
import { RESEARCH } from './research.ts';
import type { Visit } from './server.ts';
import { SOURCE_UPKEEP } from './source-upkeep.ts';
import { SOURCE_WRITES } from './source-writes.ts';
import { STUDIO } from './studio.ts';
import { WEB_CHAT } from './web-chat.ts';
import { errorBody } from './wire.ts';

export const CALLS: Record<string, CallHandler> = {
  ...READS,
  ...WEB_CHAT,
  ...SOURCE_WRITES,
  ...SOURCE_UPKEEP,
  ...NOTE_WRITES,
  ...STUDIO,
  ...RESEARCH,
  ...NOTEBOOK_WRITES,
};
const DATA = '/_/LabsTailwindUi/data/';
const CHAT = `${DATA}google.internal.labs.tailwind.orchestration.v1.LabsTailwindOrchestrationService/GenerateFreeFormStreamed`;
const HTML = { 'content-type': 'text/html; charset=utf-8' };

function servePage(visit: Visit): Promise<void> {
  const { state, url, request } = visit;
  if (request.headers['sec-fetch-mode'] === 'navigate') state.needsTabVisit = false;
  return visit.exchange('page', url.search, (exchange) => () => {
    const { account, index } = visit.identity();
    if (account) exchange.http(200, appPage(state, account, index), HTML);
    else if (state.signedOutAs === 'landing page') exchange.http(200, landingPage(state), HTML);
    else if (state.signedOutAs === 'redirect')
      exchange.http(302, '', { location: 'https://accounts.google.com/v3/signin/identifier' });
    else exchange.http(302, '', { location: 'https://notebook.google/?location=unsupported' });
  });
}

function parseCall(visit: Visit, form: URLSearchParams): { call: string; params: unknown } | undefined {
  const query = visit.url.searchParams;
  const isForm = visit.request.headers['content-type']?.startsWith('application/x-www-form-urlencoded');
  if (!isForm || query.get('rt') !== 'c' || query.get('f.sid') !== SESSION_ID) return undefined;
  try {
    const envelope = JSON.parse(form.get('f.req') ?? '');
    if (visit.url.pathname === CHAT)
      return fits(envelope, [null, isText]) ? { call: 'chat', params: JSON.parse(envelope[1]) } : undefined;
    const call = query.get('rpcids') ?? '';
    const isWellFormed =
      query.get('source-path')?.startsWith('/') && fits(envelope, [[[call, isText, null, 'generic']]]);
    return isWellFormed && call in CALLS ? { call, params: JSON.parse(envelope[0][0][1]) } : undefined;
  } catch {
    return undefined;
  }
}

async function serveCall(visit: Visit): Promise<void> {
  const { state } = visit;
  const form = new URLSearchParams(await text(visit.request));
  const { account } = visit.identity();
  if (!account) return visit.refuse(401);
  const parsed = parseCall(visit, form);
  if (!parsed) return visit.refuse(400, errorBody());
  const owners = state.tokensAreBound ? [account] : [...state.accounts.values()];
  if (!owners.some(({ token }) => form.get('at')?.replace(/:\d{13}$/, '') === token))
    return visit.refuse(400, errorBody(tokenFor(account)));
  const { call, params } = parsed;
  return visit.exchange(call, params, (exchange) => {
    const result = (CALLS[call] ?? chat)(params, { state, account });
    return () => exchange.result(result);
  });
}

export function serveSite(visit: Visit): Promise<void> {
  const { method } = visit.request;
  const { pathname } = visit.url;
  if (method === 'GET' && /^\/(notebook\/.+)?$/.test(pathname)) return servePage(visit);
  if (method === 'POST' && (pathname === CHAT || pathname === `${DATA}batchexecute`)) return serveCall(visit);
  return visit.refuse(404);
}
