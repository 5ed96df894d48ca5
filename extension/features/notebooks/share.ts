import type { WorkerInput } from '../../../shared/contracts/index.ts';
import { BridgeError, invalid } from '../../../shared/errors.ts';
import { NOTEBOOK_ORIGIN } from '../../../shared/notebook-link.ts';
import type { Sender } from '../../google/sender.ts';
import {
  type Audience,
  getAudience,
  type Invitation,
  roleOf,
  setPublicLink,
  setRoles,
  sharingOf,
} from '../../google/sharing.ts';
import { keyOf, type Place } from '../../journal/kind.ts';
import { failedItems, failuresOf } from '../../journal/outcome.ts';
import { isInDoubt } from '../../journal/records.ts';
import { askPerson } from '../../person/approvals.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { type SharingChange, sharingChange } from './kinds.ts';

function invitationIn({
  emails,
  role,
  notify = false,
  public_link,
}: WorkerInput<'share_notebook'>): Invitation | undefined {
  if (!emails && public_link === undefined) throw invalid('Give email addresses, or turn the public link on or off.');
  if (!emails && role && role !== 'viewer')
    throw invalid(`The role ${role} needs email addresses. A public link only lets people view.`);
  if (role === 'none' && notify) throw invalid('No email is sent to people who are removed. Leave notify out.');
  return emails && { emails, role: role ?? 'viewer', notify };
}

function labelOf(change: SharingChange): string {
  if ('emails' in change) return `${change.role}: ${change.emails.join(', ')}`;
  return `public link ${change.isPublic ? 'on' : 'off'}`;
}

async function hasLostRequest(place: Place): Promise<boolean> {
  const open = await (await openJournal()).store.openAbout(keyOf(place), sharingChange.subject({ isPublic: true }));
  return open.some(isInDoubt);
}

async function askToShare(invitation: Invitation | undefined, isPublic: boolean | undefined, context: NotebookContext) {
  const { view, place } = context;
  // The read of the notebook gives the window its present title.
  const [audience] = await Promise.all([view.google.read(getAudience(view.locked.id)), view.notebook()]);
  const people = invitation?.emails.map((email) => ({ email, role: roleOf(audience, email) })) ?? [];
  const fixed = people.find(({ email, role }) => role === 'owner' || email === place.account);
  if (fixed)
    throw invalid(`${fixed.email} is the owner or the account in use, whose access stays. Leave that address out.`);
  const followsLostRequest = await hasLostRequest(place);
  await askPerson(
    {
      purpose: 'share',
      notebook: view.locked,
      invitation: invitation && { people, role: invitation.role, notify: invitation.notify },
      isPublic,
      followsLostRequest,
    },
    context,
  );
}

async function sendChange(sender: Sender, notebook: string, change: SharingChange, audience: Audience) {
  if (!('emails' in change)) return sender.send(setPublicLink(notebook, change.isPublic));
  // Nobody is invited twice. And Google drops the whole request if it removes someone who is not there.
  const emails = change.emails.filter((email) => roleOf(audience, email) !== change.role);
  return emails.length ? sender.send(setRoles(notebook, { ...change, emails })) : undefined;
}

export const share_notebook: Handler<'share_notebook'> = async (input, context) => {
  const { id } = context.view.locked;
  const invitation = invitationIn(input);
  const isPublic = input.public_link;
  const changes = [...(invitation ? [invitation] : []), ...(isPublic === undefined ? [] : [{ isPublic }])];
  /** A click is good for one request for each change that it showed. */
  let approved = new Set<SharingChange>();
  const { writes, listing, report } = await context.write({
    kind: sharingChange,
    items: changes.map((intent: SharingChange) => ({ intent, label: labelOf(intent) })),
    async prepare() {
      await askToShare(invitation, isPublic, context);
      approved = new Set(changes);
    },
    vouchesFor: () => true,
    async send(sender, [item], { things: [audience] }) {
      if (!item || !audience || !approved.delete(item.intent))
        throw new BridgeError(
          'UPSTREAM_UNAVAILABLE',
          'Google does not show the change. Sending it again needs a new approval.',
        );
      return sendChange(sender, id, item.intent, audience);
    },
  });
  const [audience = { people: [], isPublic: false }] = listing.things;
  const failed = failedItems(failuresOf(writes));
  return {
    sharing: sharingOf(audience),
    people: invitation?.emails.map((email) => ({ email, role: roleOf(audience, email) })) ?? [],
    url: `${NOTEBOOK_ORIGIN}/notebook/${id}`,
    failed: failed.length ? failed : undefined,
    warning: (await hasLostRequest(context.place))
      ? 'An earlier request to share got no reply. If it still arrives it can undo this change, so check the sharing later.'
      : undefined,
    ...report,
  };
};
