import type { SharingQuestion } from '../person/approvals.ts';
import { Quoted } from './parts.tsx';

const OUTCOMES = {
  viewer: 'These people become viewers. They can read its sources and notes, and ask it:',
  editor: 'These people become editors. They can read, change and delete what is in it:',
  none: 'These people lose the access that they were given:',
};

/** Every address stands in full, and none is scrolled out of sight. */
export function SharingChanges({ invitation, isPublic }: SharingQuestion) {
  return (
    <>
      {invitation && (
        <>
          <p>{OUTCOMES[invitation.role]}</p>
          <ul aria-label="People">
            {invitation.people.map(({ email, role }) => (
              <li key={email}>
                <b>
                  <Quoted>{email}</Quoted>
                </b>{' '}
                <span class="muted">now: {role === 'none' ? 'no access' : role}</span>
              </li>
            ))}
          </ul>
          <p>{invitation.notify ? 'Google emails those whose access changes.' : 'No email is sent.'}</p>
        </>
      )}
      {isPublic === true && <p class="card item attention">Anyone with the link will be able to read this notebook.</p>}
      {isPublic === false && <p>The public link is turned off.</p>}
    </>
  );
}
