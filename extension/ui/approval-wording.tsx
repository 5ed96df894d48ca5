import type { ComponentChildren } from 'preact';
import type { Grant } from '../../shared/allowlist.ts';
import { trialCost } from '../../shared/trial-cost.ts';
import type { Held, Question } from '../person/approvals.ts';
import type { LockedNotebook } from '../pipeline/lock-store.ts';
import type { Terms } from './parts.tsx';
import { describeTerms, GrantList, Quoted, READ_ONLY } from './parts.tsx';
import { SharingChanges } from './sharing-changes.tsx';

export interface Wording {
  wants: string;
  subject?: ComponentChildren;
  pick?: 'one' | 'many';
  legend?: string;
  /** The client's own words. */
  reason?: string;
  notes?: ComponentChildren;
  warning?: string;
  offersForGood?: boolean;
  choices: { label: string; note?: string; isDefault: boolean }[];
  terms?: Terms;
}

const FOR_THE_SESSION =
  'until this session ends, or you end it in the popup. Some clients, such as Claude Desktop, keep one session for all their chats.';

function Notebook({ notebook, allow, lead }: { notebook: LockedNotebook; allow?: Grant[]; lead?: string }) {
  return (
    <>
      {lead && <small class="muted">{lead}</small>}
      <Quoted>{notebook.title}</Quoted>
      <small class="muted">
        {notebook.account}
        {allow && ` · ${describeTerms({ allow, confirm: false })}`}
      </small>
    </>
  );
}

/** What is read in one notebook can be written into the one that the session holds. */
function leakWarning({ allow, isShared }: Held): string | undefined {
  const ways = [
    isShared && 'is shared',
    isShared === undefined && 'may be shared',
    allow.includes('web') && 'has the grant Web, and a URL can carry data out',
  ].filter(Boolean);
  if (!ways.length) return undefined;
  return `The notebook that it holds ${ways.join(' and ')}. What it reads can be written there${allow.includes('write') ? '' : ', if it gets the grant Write'}.`;
}

export function wording(question: Question): Wording {
  const accounts = (emails: string[]) => emails.map((label, index) => ({ label, isDefault: index === 0 }));
  switch (question.purpose) {
    case 'select':
      return { wants: 'wants to open a notebook for this session', subject: <Notebook {...question} />, choices: [] };
    case 'switch':
    case 'read': {
      const { purpose, held, offers, wanted, reason } = question;
      const isSwitch = purpose === 'switch';
      return {
        wants: isSwitch ? 'wants to switch to another notebook' : 'wants to read and ask further notebooks',
        subject: held && <Notebook notebook={held} allow={held.allow} lead="It now holds" />,
        reason,
        pick: isSwitch ? 'one' : 'many',
        legend: offers.length ? 'Notebooks' : 'No other notebook is allowed. Tick one on the notebooks page first.',
        choices: offers.map(({ title, account, allow, isMatch }) => ({
          label: title,
          note: `${account} · ${describeTerms({ allow: isSwitch ? allow : [], confirm: false })}`,
          isDefault: isMatch,
        })),
        warning: held && !isSwitch ? leakWarning(held) : undefined,
        notes: (
          <>
            {wanted.length > 0 && (
              <p class="muted">
                It asked for: <Quoted>{wanted.join(', ')}</Quoted>
              </p>
            )}
            <p class="muted">It lasts {FOR_THE_SESSION}</p>
          </>
        ),
      };
    }
    case 'grant': {
      const { held, grants, reason } = question;
      return {
        wants: 'asks for more rights in the notebook that it holds',
        subject: <Notebook notebook={held} allow={held.allow} />,
        reason,
        choices: [],
        notes: (
          <>
            <GrantList grants={grants} />
            <p class="muted">Unless you keep it for good, it lasts {FOR_THE_SESSION}</p>
          </>
        ),
        offersForGood: true,
      };
    }
    case 'allow': {
      const { notebooks } = question;
      const choices = notebooks.map(({ id, title, account }, index) => ({
        label: title,
        note: account,
        isDefault: notebooks[index - 1]?.id !== id,
      }));
      return {
        wants: 'asks you to allow notebooks for agents',
        pick: 'many',
        legend: 'Notebooks',
        choices,
        terms: READ_ONLY,
      };
    }
    case 'create':
      return {
        wants: 'wants to create a notebook and use it',
        subject: <Quoted>{question.title}</Quoted>,
        pick: 'one',
        choices: accounts(question.accounts).map((choice) => ({
          ...choice,
          note: question.elsewhere.includes(choice.label)
            ? 'in another browser profile, which asks once more'
            : undefined,
        })),
        notes: question.held && (
          <p class="muted">
            The session then leaves <Quoted>{question.held.title}</Quoted>.
          </p>
        ),
        terms: { allow: ['write'], confirm: false },
      };
    case 'share':
      return {
        wants: 'wants to change who can open a notebook',
        subject: <Notebook notebook={question.notebook} />,
        choices: [],
        notes: <SharingChanges {...question} />,
        warning: question.followsLostRequest
          ? 'An earlier request to share this notebook got no reply and may still arrive. It could then undo this change, or send someone a second email.'
          : undefined,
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
