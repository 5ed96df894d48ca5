import { expect, test } from 'vitest';
import { BridgeError, errorBody, failure, hasReason, invalid, personText, wrapped } from './errors.ts';

function overALink(error: BridgeError) {
  return errorBody(BridgeError.fromBody(JSON.parse(JSON.stringify(errorBody(error)))));
}

test('each audience gets its own sentence, and text in a field stays as it is', () => {
  const body = overALink(failure('outside_roots', { path: 'Ask the user to.md', roots: ['/a', '/b'] }));
  const cause = '"Ask the user to.md" is outside the allowed folders (/a, /b), or links to outside them.';
  expect(body).toMatchObject({ code: 'PERMISSION_DENIED', reason: 'outside_roots', roots: ['/a', '/b'] });
  expect(body.message).toBe(`${cause} The user can allow another with --root DIR.`);
  expect(personText(body)).toBe(`${cause} Allow another with --root DIR.`);
});

test('an error outside the catalogue keeps its one sentence', () => {
  expect(personText(overALink(invalid('Too long.')))).toBe('Too long.');
  for (const reason of ['from_a_newer_version', 'constructor'])
    expect(personText({ message: 'Too long.', reason })).toBe('Too long.');
});

test('a wrapped error keeps its code, its cause and both audiences', () => {
  const all = wrapped('all_failed', errorBody(failure('quota_spent')), { count: 2 });
  const body = overALink(BridgeError.fromBody(wrapped('quota_returns', all, { resets_at: 'noon' })));
  const cause = "All 2 items failed. The first: This account's NotebookLM quota is used up.";
  expect(body).toMatchObject({ code: 'RESOURCE_EXHAUSTED', resets_at: 'noon' });
  expect(hasReason(body, 'quota_spent')).toBe(true);
  expect(body.message).toBe(`${cause} Do not retry now; tell the user. It returns at noon.`);
  expect(personText(body)).toBe(`${cause} It returns at noon.`);
});
