import browser from 'webextension-polyfill';
import { wording } from './approval-wording.tsx';
import '../no-eval.ts';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../shared/text.ts';
import { Heading, Problem, Quoted, READ_ONLY, show, TermsEditor } from './parts.tsx';
import { type Act, type ResultOf, useAct, useReading } from './worker-client.ts';

const POLL_MS = 300;
/** A click or a key that was meant for something else must not answer what has only just appeared. */
const ARMED_AFTER_MS = 700;

const CHOICES_IN_VIEW = 5;

/** Where the screen is too small for that, the buttons still come last. */
async function fitWindow(): Promise<void> {
  const { id, type } = await browser.windows.getCurrent();
  const height = Math.min(Math.ceil(document.body.offsetHeight) + outerHeight - innerHeight, screen.availHeight);
  if (id !== undefined && type === 'popup') await browser.windows.update(id, { height }).catch(() => {});
}

function Request({
  approval: { id, client, project, question, others },
  act,
}: {
  approval: NonNullable<ResultOf<'approval'>>;
  act: Act;
}) {
  const { wants, subject, pick, legend = 'Account', choices, terms: suggested, ...more } = wording(question);
  const [forGood, setForGood] = useState(false);
  const [picked, setPicked] = useState(choices.flatMap(({ isDefault }, index) => (isDefault ? [index] : [])));
  const [terms, setTerms] = useState(suggested ?? READ_ONLY);
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    void fitWindow();
    const timer = setTimeout(() => setArmed(true), ARMED_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  function toggle(index: number): void {
    if (pick === 'one') setPicked([index]);
    else if (picked.includes(index)) setPicked(picked.filter((each) => each !== index));
    else setPicked([...picked, index]);
  }

  return (
    <>
      <p class="lead">
        A program that calls itself{' '}
        <b>
          <Quoted>{client}</Quoted>
        </b>{' '}
        {wants}.
      </p>
      <p class="muted">
        {project ? (
          <>
            In the folder <Quoted>{project}</Quoted>
          </>
        ) : (
          'It has no project folder.'
        )}
      </p>
      {more.reason && (
        <p>
          In its own words:{' '}
          <q>
            <Quoted>{more.reason}</Quoted>
          </q>
        </p>
      )}
      {subject && <p class="card item subject">{subject}</p>}
      {pick && (
        <fieldset class="choices">
          <legend>{legend}</legend>
          {choices.map(({ label, note }, index) => (
            <label key={`${label} ${note}`} class="option">
              <input
                type={pick === 'one' ? 'radio' : 'checkbox'}
                name="choice"
                checked={picked.includes(index)}
                onChange={() => toggle(index)}
              />
              <span>
                <Quoted>{label}</Quoted> <span class="muted">{note}</span>
              </span>
            </label>
          ))}
        </fieldset>
      )}
      {suggested && <TermsEditor terms={terms} onChange={setTerms} />}
      {choices.length > CHOICES_IN_VIEW && (
        <p role="status">
          Picked:{' '}
          <Quoted>
            {choices
              .filter((_, index) => picked.includes(index))
              .map(({ label }) => label)
              .join(', ') || 'none'}
          </Quoted>
        </p>
      )}
      {more.notes}
      {more.offersForGood && (
        <label class="option">
          <input type="checkbox" checked={forGood} onChange={(event) => setForGood(event.currentTarget.checked)} />
          Keep it for good, for every session
        </label>
      )}
      {more.warning && <p class="card item attention">{more.warning}</p>}
      <footer class="row">
        <span class="grow muted">
          {others ? `${counted(others, 'more request')} waiting. ` : ''}Closing this window denies.
        </span>
        <button type="button" disabled={!isArmed} onClick={() => act('decide', { id })}>
          Deny
        </button>
        <button
          type="button"
          class="primary"
          disabled={!isArmed || (pick && !picked.length)}
          onClick={() => act('decide', { id, consent: { ...terms, picked, forGood } })}
        >
          Approve
        </button>
      </footer>
    </>
  );
}

function Window() {
  const [reply, refresh] = useReading('approval', POLL_MS);
  const [act, failure] = useAct(refresh);
  return (
    <main class="dialog">
      <Heading>Your approval is needed</Heading>
      <Problem>{reply?.error?.problem ?? failure}</Problem>
      {reply?.value && <Request key={reply.value.id} approval={reply.value} act={act} />}
      {reply && !reply.value && <p class="card empty">Nothing is waiting. You can close this window.</p>}
    </main>
  );
}

show(<Window />);
