import type { Reply } from '../../../shared/contracts/index.ts';
import { markdownLine } from '../../../shared/markdown-escape.ts';

export type Item = Reply<'export_list'>['items'][number];

/** Without a path it is only named. A path holds nothing that needs escaping. */
export interface Mention {
  title: string;
  path?: string;
}

/** JSON's strings are YAML's too, but for these, which YAML refuses or takes for a line's end. */
const NOT_PLAIN_IN_YAML = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

function frontMatter(fields: Record<string, string | undefined>): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}: ${JSON.stringify(value).replace(NOT_PLAIN_IN_YAML, escaped)}`,
  );
  return ['---', ...lines, '---', ''].join('\n');
}

function shown(title: string): string {
  return markdownLine(title) || 'Untitled';
}

function lists(groups: Record<string, Mention[]>, wayUp: string): string {
  const line = ({ title, path }: Mention) =>
    path ? `- [${shown(title)}](${wayUp}${path})\n` : `- Not saved: ${shown(title)}\n`;
  return Object.entries(groups)
    .filter(([, mentions]) => mentions.length)
    .map(([heading, mentions]) => `\n## ${heading}\n\n${mentions.map(line).join('')}`)
    .join('');
}

/** All of a page but the item's own text, which follows it. */
export function pageOpening(item: Item, notebookId: string, related: Record<string, Mention[]> = {}): string {
  const { title, kind, id, url, created_at: created } = item;
  const links = lists(related, '../');
  const beforeText = links ? '\n---\n\n' : '\n';
  return (
    frontMatter({ title, kind, id, notebook: notebookId, url, created }) + links + (item.has_text ? beforeText : '')
  );
}

export function indexPage(title: string, notebookId: string, groups: Record<string, Mention[]>): string {
  return `${frontMatter({ title, kind: 'notebook', id: notebookId })}\n# ${shown(title)}\n${lists(groups, '')}`;
}
