import { expect, test } from 'vitest';
import { NotebookId } from './notebook-link.ts';

const id = 'c3f6285f-1709-44c4-9cd6-e95cf0ea4f5e';

test.each([
  ` ${id.toUpperCase()} `,
  `https://notebook.google.com/notebook/${id}`,
  `https://notebooklm.google.com/notebook/${id}/`,
  `https://NotebookLM.google.com/notebook/${id}?authuser=1#chat`,
  `notebook.google.com/notebook/${id}/audio`,
])('%s is one id', (text) => expect(NotebookId.parse(text)).toBe(id));

test.each([
  `https://notebook.google.com.evil.example/notebook/${id}`,
  `https://notebook.google.com@evil.example/notebook/${id}`,
  '*',
  '',
])('"%s" is refused', (text) => expect(NotebookId.safeParse(text).success).toBe(false));

test('the enterprise edition is named, with no advice to sign in', () => {
  const message = NotebookId.safeParse(`https://notebooklm.cloud.google.com/global/notebook/${id}`).error?.issues[0]
    ?.message;
  expect(message).toContain('That edition is not supported');
  expect(message).not.toMatch(/sign/i);
});
