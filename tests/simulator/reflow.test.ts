import { expect, test } from 'vitest';
import { hasRecordings, rawResult, recorded, runTexts, squeezed } from '../support/recordings.ts';
import { textOf, withoutMarks } from './reflow.ts';

test.skipIf(!hasRecordings).each([
  ['chat_ask_multi_source', 0],
  ['chat_next_steps', 3],
  ['workflow_tracer_bullet', 5],
])("Markdown loses the marks that Google's tree lacks in %s", (file, index) => {
  const [[markdown, , , , [[blocks]]]] = rawResult(recorded(file, index));
  // The markers of citations are not in the tree either.
  const kept = withoutMarks(markdown.replace(/\[[\d, -]+\]/g, '')).map(textOf);
  expect(squeezed(kept.join(''))).toBe(squeezed(runTexts(blocks).join('')));
});
