import type { ComponentChildren } from 'preact';
import { Folder, type Showing, type Status, Title } from './popup-parts.tsx';
import { ago, useNow } from './popup-time.ts';
import type { Act } from './worker-client.ts';

const IDLE_AFTER_MS = 5 * 60_000;

type Client = Status['clients'][number];

function isIdle({ isConnected, wanted, usedAt }: Client, now: number): boolean {
  return !isConnected || (!wanted && now - usedAt > IDLE_AFTER_MS);
}

/** A trial's grants are all that it has, and go with its lock. */
function sessionGrants({ notebook }: Client) {
  return notebook?.isScratch ? [] : (notebook?.grants ?? []);
}

/** Equal for idle sessions that one row can stand for. One that was given more keeps a row of its own. */
function likeness(each: Client): string {
  const wasGivenMore = each.lent.length > 0 || sessionGrants(each).length > 0;
  return JSON.stringify([each.client, each.project, each.account, each.notebook?.id, wasGivenMore && each.session]);
}

/** Not by last use, which would move a row from under the pointer. */
function inFixedOrder(clients: Client[]): Client[] {
  const name = ({ client, project, session }: Client) => `${client} ${project} ${session}`;
  return clients.toSorted((a, b) => name(a).localeCompare(name(b)));
}

function Given({ children, end }: { children: ComponentChildren; end(): void }) {
  return (
    <div class="row given">
      <span class="grow">{children}</span>
      <button type="button" onClick={end}>
        End
      </button>
    </div>
  );
}

function ClientRow({ alike, now, act }: { alike: Client[]; now: number; act: Act }) {
  const [first] = alike;
  if (!first) return null;
  const { session, client, project, account, notebook, lent } = first;
  const wanted = first.isConnected && first.wanted;
  const grants = sessionGrants(first);
  const lastUse = ago(Math.max(...alike.map(({ usedAt }) => usedAt)), now);
  return (
    <li class={wanted ? 'item attention' : 'item'}>
      <div class="row">
        <div class="grow">
          <b>
            <Title>{client}</Title>
          </b>{' '}
          {alike.length > 1 && <span class="muted">· {alike.length} sessions </span>}
          <span class="muted unbroken">· used {lastUse}</span>
          <Folder path={project} />
          <div>
            {notebook ? (
              <>
                Locked to <Title>{notebook.title}</Title>
              </>
            ) : (
              'No notebook selected'
            )}
          </div>
          <div class="muted quoted">{account}</div>
        </div>
        {notebook && (
          <button
            type="button"
            onClick={() =>
              act(
                'releaseLock',
                alike.map((each) => each.session),
              )
            }
          >
            {alike.length > 1 ? 'Release all' : 'Release'}
          </button>
        )}
      </div>
      {grants.length > 0 && <Given end={() => act('endGrants', session)}>For this session: {grants.join(', ')}</Given>}
      {lent.map(({ id, title }) => (
        <Given key={id} end={() => act('endLoan', { session, id })}>
          Also reads <Title>{title}</Title>
        </Given>
      ))}
      {wanted && (
        <div class="row">
          <span class="grow">
            Asked for{' '}
            <b>
              <Title>{wanted.title}</Title>
            </b>
          </span>
          <button type="button" onClick={() => act('keepLock', session)}>
            Dismiss
          </button>
          <button type="button" class="primary" onClick={() => act('switchLock', { session, id: wanted.id })}>
            Switch
          </button>
        </div>
      )}
    </li>
  );
}

export function Clients({ clients, act }: Showing<'clients'>) {
  const now = useNow();
  const { active = [], idle = [] } = Object.groupBy(inFixedOrder(clients), (each) =>
    isIdle(each, now) ? 'idle' : 'active',
  );
  return (
    <section>
      <h2>Clients</h2>
      {!clients.length && <p class="card item muted">None yet. A client shows here from its first call.</p>}
      <ul class="card">
        {active.map((each) => (
          <ClientRow key={each.session} alike={[each]} now={now} act={act} />
        ))}
      </ul>
      {idle.length > 0 && <h3>Idle</h3>}
      <ul class="card" aria-label="Idle clients">
        {[...Map.groupBy(idle, likeness)].map(([key, alike]) => (
          <ClientRow key={key} alike={alike} now={now} act={act} />
        ))}
      </ul>
    </section>
  );
}
