import { trialCost } from '../../shared/trial-cost.ts';
import '../no-eval.ts';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../shared/text.ts';
import type { Question } from '../person/approvals.ts';
import { describeTerms, Heading, Problem, Quoted, READ_ONLY, show, type Terms, TermsEditor } from './parts.tsx';
import { type Act, type ResultOf, useAct, useReading } from './worker-client.ts';

const POLL_MS = 300;
/** A click or a key that was meant for something else must not approve what has only just appeared. */
const ARMED_AFTER_MS = 700;

interface Wording {
  wants: string;
  subject?: ComponentChildren;
  pick?: 'one' | 'many';
  choices: { label: string; note?: string; isDefault: boolean }[];
  terms?: Terms;
}

function wording(question: Question): Wording {
  const accounts = (emails: string[]) => emails.map((label, index) => ({ label, isDefault: index === 0 }));
  switch (question.purpose) {
    case 'select': {
      const { notebook, allow } = question;
      const subject = (
        <>
          <Quoted>{notebook.title}</Quoted>
          <small class="muted">
            {notebook.account} · {describeTerms({ allow, confirm: false })}
          </small>
        </>
      );
      return { wants: 'wants to open a notebook for this session', subject, choices: [] };
    }
    case 'allow': {
      const { notebooks } = question;
      const choices = notebooks.map(({ id, title, account }, index) => ({
        label: title,
        note: account,
        isDefault: notebooks[index - 1]?.id !== id,
      }));
      return { wants: 'asks you to allow notebooks for agents', pick: 'many', choices, terms: READ_ONLY };
    }
    case 'create':
      return {
        wants: 'wants to create a notebook and use it',
        subject: <Quoted>{question.title}</Quoted>,
        pick: 'one',
        choices: accounts(question.accounts),
        terms: { allow: ['write'], confirm: false },
      };
    case 'trial':
      return {
        wants: 'wants to test every call in a new scratch notebook',
        subject: (
          <>
            <Quoted>{question.title}</Quoted>
            <small class="muted">
              It spends {trialCost(question.withMedia)} of your quota. In that notebook alone it may write and add web
              pages{question.withDrive && ', and add and search your Drive files'}. Nothing is shared. Delete the
              notebook afterwards.
            </small>
          </>
        ),
        pick: 'one',
        choices: accounts(question.accounts),
      };
    case 'name':
      return {
        wants: 'asks which account goes by this name',
        subject: <Quoted>{question.name}</Quoted>,
        pick: 'one',
        choices: accounts(question.accounts),
      };
  }
}

function Request({
  approval: { id, client, question, others },
  act,
}: {
  approval: NonNullable<ResultOf<'approval'>>;
  act: Act;
}) {
  const { wants, subject, pick, choices, terms: suggested } = wording(question);
  const [picked, setPicked] = useState(choices.flatMap(({ isDefault }, index) => (isDefault ? [index] : [])));
  const [terms, setTerms] = useState(suggested ?? READ_ONLY);
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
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
      {subject && <p class="card item subject">{subject}</p>}
      {pick && (
        <fieldset>
          <legend>{pick === 'one' ? 'Account' : 'Notebooks'}</legend>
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
      <footer class="row">
        <span class="grow muted">
          {others ? `${counted(others, 'more request')} waiting. ` : ''}Closing this window denies.
        </span>
        <button type="button" onClick={() => act('decide', { id })}>
          Deny
        </button>
        <button
          type="button"
          class="primary"
          disabled={!isArmed || (pick && !picked.length)}
          onClick={() => act('decide', { id, consent: { ...terms, picked } })}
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
