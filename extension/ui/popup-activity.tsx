import { Quoted } from './parts.tsx';
import type { Status } from './popup-parts.tsx';
import { clock } from './popup-time.ts';

export function Activity({ calls }: Pick<Status, 'calls'>) {
  return (
    <section>
      {calls.length > 0 && <h2>Recent activity</h2>}
      <ul class="log">
        {calls.map(({ number, at, client, operation, failure }) => (
          <li key={number} class="row">
            <span class="muted fixed">{clock(at)}</span>
            <span class="grow">
              <Quoted>{client}</Quoted>
            </span>
            <code class="fixed">{operation}</code>
            {failure && <span class="failed fixed">{failure.toLowerCase().replaceAll('_', ' ')}</span>}
          </li>
        ))}
      </ul>
      <p>
        <a href="activity.html" target="_blank" rel="noreferrer">
          All activity, and undo
        </a>
      </p>
    </section>
  );
}
