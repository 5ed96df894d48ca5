import { counted } from '../../shared/text.ts';
import { Folder, type Showing, Title } from './popup-parts.tsx';

/** The approval window can go behind another. */
export function WaitingApproval({ approval, act }: Showing<'approval'>) {
  if (!approval) return null;
  return (
    <section class="card item attention row spaced" aria-label="Waiting for you">
      <div class="grow">
        <b>
          <Title>{approval.client}</Title>
        </b>{' '}
        waits for your answer
        <Folder path={approval.project} />
        {approval.others > 0 && <div class="muted">{counted(approval.others, 'more request')} after this</div>}
      </div>
      <button type="button" class="primary" onClick={() => act('showApproval', null)}>
        Show request
      </button>
    </section>
  );
}
