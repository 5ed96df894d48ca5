import { describe, expect, test, vi } from 'vitest';
import { hasRecordings, type Recorded, recorded, recordedCalls } from '../../tests/support/recordings.ts';
import { type Call, CTX } from '../google/batchexecute.ts';
import { resultOf } from '../google/envelope.ts';
import { getAudience, setPublicLink, setRoles } from '../google/sharing.ts';
import { getSettings, renameNotebook, setChat } from './notebooks/settings-wire.ts';
import { artifactRevision } from './studio/kinds.ts';
import { type Revision, renameArtifact, reviseSlides, slideCount } from './studio/update-wire.ts';
import { listArtifacts } from './studio/wire.ts';

vi.mock('../google/site-headers.ts', () => ({ useSiteOrigin() {} }));

function decode<Result>(call: Call<Result, boolean>, { response }: Recorded): Result {
  return call.decode(resultOf(response.body, call.id));
}

/** The call must be the recorded one, apart from a context that the web app has since put at its end. */
function replay<Result>(call: Call<Result, true>, exchange: Recorded, ...context: unknown[]): Result {
  expect([call.id, call.params]).toEqual([exchange.call, [...exchange.request.params, ...context]]);
  return decode(call, exchange);
}

describe.skipIf(!hasRecordings)('recorded upkeep', () => {
  test('a rename of a notebook, and the read after it', () => {
    const exchange = recorded('cli_notebook_rename', 0);
    const [id] = exchange.request.params;
    const settings = { id, title: 'VCR CLI Renamed', goal: 1, prompt: '', length: 1 };
    expect(replay(renameNotebook(id, settings.title), exchange, CTX)).toEqual(settings);
    expect(decode(getSettings(id), recorded('cli_notebook_rename', 1))).toEqual(settings);
  });

  test("the chat's settings", () => {
    const exchange = recorded('mcp_chat_configure', 0);
    const settings = {
      id: exchange.request.params[0],
      title: 'mcp-record (safe to delete)',
      goal: 2,
      prompt: 'Answer concisely as a helpful research assistant.',
      length: 5,
    };
    expect(replay(setChat(settings), exchange, CTX)).toEqual(settings);
  });

  test('every rename of Studio work', () => {
    for (const exchange of recordedCalls('rc3d8d')) {
      const [[id, title]] = exchange.request.params;
      expect(replay(renameArtifact('nb', id, title), exchange)).toMatchObject({ id, title });
    }
  });

  test('a revision, which its reply and a later listing both show', () => {
    const exchange = recorded('artifacts_revise_slide', 0);
    const revision: Revision = { deckId: exchange.request.params[1], edits: [[0, 'Move the title up']] };
    const deck = replay(reviseSlides('nb', revision), exchange);
    expect(deck).toMatchObject({ kind: 'slides', status: 'queued', title: 'NotebookLM Redefined (2)' });
    const listed = decode(listArtifacts('nb'), recorded('artifacts_poll_rename_wait', 1));
    const alike = [deck, ...listed].filter((artifact) => artifactRevision.resembles(revision, artifact));
    expect(alike.map(({ id }) => id)).toEqual([deck.id, deck.id]);
    expect(artifactRevision.resembles({ ...revision, edits: [[1, 'Move the title up']] }, deck)).toBe(false);
    expect(slideCount(listed.find(({ id }) => id === revision.deckId)!)).toBeGreaterThan(1);
  });

  test.each([
    [1, true],
    [3, false],
  ])('the public link in exchange %i, and the read after it', (index, isPublic) => {
    const exchange = recorded('sharing_set_public', index);
    replay(setPublicLink(exchange.request.params[0][0][0], isPublic), exchange);
    expect(decode(getAudience('nb'), recorded('sharing_set_public', index + 1))).toEqual({
      people: [{ email: 'scrubbed_email@example.com', role: 'owner' }],
      isPublic,
    });
  });

  test.each([
    ['cli_share_add', 'viewer'],
    ['cli_share_remove', 'none'],
  ] as const)('%s, which Google refused', (name, role) => {
    const exchange = recorded(name, 0);
    const call = setRoles(exchange.request.params[0][0][0], {
      emails: ['vcr-share-test@example.com'],
      role,
      notify: false,
    });
    expect(() => replay(call, exchange)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }));
  });
});
