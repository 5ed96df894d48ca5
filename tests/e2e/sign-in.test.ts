import { expect, test } from 'vitest';
import type { Fault } from '../simulator/server.ts';
import { body, resultFrame } from '../simulator/wire.ts';
import { ME, WORK } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const tabVisits = () =>
  google.requests('page').filter(({ headers }) => headers['sec-fetch-mode'] === 'navigate').length;

test('cookies, token and build label rotate between two calls', async () => {
  const agent = await rig.agentOn(rig.notebook());
  await agent.ok('list_sources');
  google.rotate();
  await agent.ok('query_notebook', { question: 'tea' });
  const { headers } = google.requests('chat')[0]!;
  expect(headers[':path']).toContain(google.buildLabel);
  expect(headers.cookie).toContain(google.signIns.get('first')!.cookie);
  expect(tabVisits()).toBe(0);
});

test.each(['landing page', 'redirect'] as const)('signed out (%s), then signed in again', async (signedOutAs) => {
  const agent = await rig.agentOn(rig.notebook());
  await agent.ok('list_sources');
  google.signedOutAs = signedOutAs;
  google.signIn('first', []);
  expect(await agent.error('list_sources')).toMatchObject({
    code: 'AUTH_REQUIRED',
    message: expect.stringContaining('sign in'),
  });
  expect(await agent.ok('get_health')).toMatchObject({ connected: true, authenticated: false });
  google.signIn('first', [ME]);
  await agent.ok('list_sources');
});

test('a page that loads while calls get 401 is not a sign-in', async () => {
  rig.notebook();
  google.account(ME).metered = 25;
  const agent = await rig.agent();
  expect(await agent.ok('get_health')).toMatchObject({
    authenticated: true,
    account: ME,
    state: 'DISCOVERY_ONLY',
    limits: { sources_per_notebook: 300 },
    quota: {
      windows: [{ window: 'week' }, { window: 'five_hours', percent_used: 25, resets_at: '2030-01-01T12:00:00Z' }],
    },
  });
  google.on('ZwVcOc', (exchange) => exchange.http(401), { times: 99 });
  expect(await agent.ok('get_health')).toMatchObject({ authenticated: false, problem: { code: 'AUTH_REQUIRED' } });
});

test('a session that only a tab can renew is renewed through one, which is then closed', async () => {
  const agent = await rig.agentOn(rig.notebook());
  await agent.ok('list_sources');
  google.needsTabVisit = true;
  await agent.ok('list_sources');
  expect(tabVisits()).toBe(1);
  expect(
    await until(
      'the tab to close',
      async () => !(await rig.browser.targets()).some(({ url }) => url.includes('notebook.google')),
    ),
  ).toBe(true);
});

test('an entry without an account uses the first account that can open it, past a gap', async () => {
  google.signIn('first', [ME, null, WORK]);
  const notebook = google.addNotebook(WORK, 'Work');
  rig.allow([notebook.id]);
  expect(await (await rig.agent()).ok('select_notebook', { notebook_id: notebook.id })).toMatchObject({
    account: WORK,
  });
});

const FAILURES: [string, Fault, string, number][] = [
  ['status 7', (exchange) => exchange.status(7), 'PERMISSION_DENIED', 1],
  ['status 8', (exchange) => exchange.status(8), 'RESOURCE_EXHAUSTED', 1],
  ['status 5', (exchange) => exchange.status(5), 'NOT_FOUND', 1],
  ['status 13', (exchange) => exchange.status(13), 'UPSTREAM_UNAVAILABLE', 2],
  ['status 16', (exchange) => exchange.status(16), 'AUTH_REQUIRED', 3],
  ['HTTP 403', (exchange) => exchange.http(403), 'PERMISSION_DENIED', 1],
  ['HTTP 429', (exchange) => exchange.http(429, '', { 'retry-after': '30' }), 'RESOURCE_EXHAUSTED', 1],
  ['HTTP 503', (exchange) => exchange.http(503), 'UPSTREAM_UNAVAILABLE', 2],
  [
    'a redirect',
    (exchange) => exchange.http(302, '', { location: 'https://accounts.google.com/' }),
    'AUTH_REQUIRED',
    3,
  ],
  ['a page', (exchange) => exchange.http(200, '<html>Consent</html>'), 'AUTH_REQUIRED', 3],
  ['a broken stream', (exchange) => exchange.drop(), 'UPSTREAM_UNAVAILABLE', 2],
  [
    'a reply to another call',
    (exchange) => exchange.http(200, body(resultFrame('other', []))),
    'UPSTREAM_SCHEMA_DRIFT',
    1,
  ],
  ['an empty reply', (exchange) => exchange.result([]), 'UPSTREAM_SCHEMA_DRIFT', 1],
  [
    'sources of another shape',
    (exchange) => exchange.result([['T', 'none', exchange.params[0]]]),
    'UPSTREAM_SCHEMA_DRIFT',
    1,
  ],
];

test.each(FAILURES)(
  '%s gets its code after few tries, and the server goes on',
  async (_name, fault, code, requests) => {
    const agent = await rig.agentOn(rig.notebook());
    await agent.ok('list_sources');
    google.log = [];
    google.on('rLM1Ne', fault, { times: 99 });
    const error = await agent.error('list_sources');
    expect([error.code, google.requests('rLM1Ne').length]).toEqual([code, requests]);
    if (code !== 'AUTH_REQUIRED') expect(error.message).not.toMatch(/sign in/i);
    google.clearFaults();
    await agent.ok('list_sources');
  },
);
