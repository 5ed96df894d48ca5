import { stringify } from 'csv-stringify/sync';
import { personText } from '../../../shared/errors.ts';
import { jsonText, oneLine, shorten } from '../../../shared/text.ts';
import { withCitations } from '../chat/citations.ts';
import { type Cell, cellsOf, isStale, statusOf, type Table } from './cells.ts';

/** Excel's limit is 32,767. */
const SPREADSHEET_CELL_CHARS = 32_000;
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
/** What a spreadsheet would turn into a number, a date or a truth value, such as the title `1706.03760`. */
const NOT_TAKEN_AS_TEXT = new RegExp(
  `^(?:true|false|(?=.*\\d)(?:[\\d .,:/%()e+\\-\\p{Sc}]|[ap]m|${MONTH}){1,40})$`,
  'iu',
);

function wordsOf(cell: Cell): string {
  if (!cell.outcome) return '(Not asked yet)';
  const { error, answer = '', sources } = cell.outcome;
  if (error) return `(Failed: ${error.code}) ${personText(error)}`;
  const warnings = [!sources.length && '(Cites nothing)', isStale(cell) && '(Changed since it was asked)'];
  return [...warnings, withCitations({ answer, sources }, 'footnotes')].filter(Boolean).join('\n\n');
}

function spreadsheetText(text: string): string {
  const cut = shorten(text.trim(), SPREADSHEET_CELL_CHARS);
  return NOT_TAKEN_AS_TEXT.test(cut) ? `'${cut}` : cut;
}

export function asCsv({ each, questions, rows }: Table): string {
  const records = [[each, ...questions], ...rows.map(({ subject, cells }) => [subject.title, ...cells.map(wordsOf)])];
  return stringify(records, {
    bom: true,
    quoted: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    cast: { string: spreadsheetText },
  });
}

function heading(level: number, text: string): string {
  return `${'#'.repeat(level)} ${oneLine(text).replace(/[\\`*_[\]<>#&~$|]/g, '\\$&')}`;
}

/** An answer keeps its Markdown, but opening the file must load no image and no HTML. */
function quotation(text: string): string {
  const inert = text.replace(/<(?=[a-z/!?])/gi, '&lt;').replaceAll('![', '!&#91;');
  return inert
    .split(/\r\n?|\n/)
    .map((line) => (line ? `> ${line}  ` : '>'))
    .join('\n');
}

export function asMarkdown({ title, rows }: Table): string {
  const sections = rows.flatMap(({ subject, cells }) => [
    heading(2, subject.title),
    ...cells.flatMap((cell) => [heading(3, cell.question), quotation(wordsOf(cell))]),
  ]);
  return `${[heading(1, title), ...sections].join('\n\n')}\n`;
}

export function asJson(table: Table): string {
  const cells = cellsOf(table).map((cell) => {
    const { notebook_id, source_id, title } = cell.subject;
    const { asked_at, answer, sources, error } = cell.outcome ?? {};
    const state = { status: statusOf(cell), stale: isStale(cell) || undefined, asked_at };
    return { question: cell.question, notebook_id, source_id, title, ...state, answer, sources, error };
  });
  return jsonText({ title: table.title, each: table.each, questions: table.questions, cells });
}
