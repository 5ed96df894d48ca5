import type { WorkerInput } from '../../../shared/contracts/index.ts';
import { invalid } from '../../../shared/errors.ts';
import type { Plan } from '../../journal/kind.ts';
import { failedItems, failuresOf } from '../../journal/outcome.ts';
import type { Handler } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { NO_NOTEBOOK } from './create.ts';
import { notebookSettings, type SettingsChange } from './kinds.ts';
import { GOALS, LENGTHS, renameNotebook, type Settings, setChat } from './settings-wire.ts';

/** Google is known to take a title or the chat's settings in one request, but not both. So each is a change of its own. */
export function settingsPlan(changes: SettingsChange[]): Plan<SettingsChange, Settings> {
  return {
    kind: notebookSettings,
    items: changes.map((intent) => ({ intent, label: intent.title ?? "the chat's settings" })),
    async send(sender, [item], { things: [present] }) {
      if (!item || !present) return undefined;
      const { id, title } = item.intent;
      return [
        await sender.send(title === undefined ? setChat({ ...present, ...item.intent }) : renameNotebook(id, title)),
      ];
    },
  };
}

function chatSettingsIn({ chat_goal, chat_prompt, answer_length }: WorkerInput<'configure_notebook'>) {
  const goal = chat_goal ?? (chat_prompt ? 'custom' : undefined);
  if (goal === 'custom' && !chat_prompt) throw invalid('The goal custom needs a prompt that says how to answer.');
  if (goal !== 'custom' && chat_prompt) throw invalid(`The goal ${goal} takes no prompt. Leave one of the two out.`);
  if (!goal && !answer_length) return undefined;
  return {
    ...(goal && { goal: GOALS[goal], prompt: chat_prompt ?? '' }),
    ...(answer_length && { length: LENGTHS[answer_length] }),
  };
}

function wordFor(codes: Record<string, number>, code: number): string {
  return Object.keys(codes).find((word) => codes[word] === code) ?? 'unknown';
}

export const configure_notebook: Handler<'configure_notebook'> = async (input, { view: { locked }, write }) => {
  const { title } = input;
  const { id, account } = locked;
  const chat = chatSettingsIn(input);
  if (!title && !chat) throw invalid('Give a title, or a setting of the chat.');
  const claim = await (await openJournal()).store.claim([account, NO_NOTEBOOK], id);
  const { writes, listing, report } = await write({
    ...settingsPlan([...(title ? [{ id, title }] : []), ...(chat ? [{ id, ...chat }] : [])]),
    // The grant `chat` covers the chat's settings, whoever made the notebook.
    vouchesFor: () => !title || claim?.isOurs === true,
  });
  const [now] = listing.things;
  locked.title = now?.title ?? locked.title;
  const failed = failedItems(failuresOf(writes));
  return {
    title: locked.title,
    ...(chat &&
      now && {
        chat_goal: wordFor(GOALS, now.goal),
        chat_prompt: now.prompt || undefined,
        answer_length: wordFor(LENGTHS, now.length),
      }),
    failed: failed.length ? failed : undefined,
    ...report,
  };
};
