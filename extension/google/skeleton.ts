import { shorten } from '../../shared/text.ts';

const LARGEST_ENUM = 63;
const DEEPEST = 14;
const ROWS_SHOWN = 3;
const LONGEST = 3000;

function ofList(items: unknown[], depth: number): string {
  const shapes = items.map((item) => shapeOf(item, depth + 1));
  // A row's slots are told apart by their places. A list of rows is not, and a few of them are enough.
  const isListOfRows = items.length > ROWS_SHOWN && items.every(Array.isArray);
  return isListOfRows && new Set(shapes).size < items.length
    ? `[${[...new Set(shapes)].slice(0, ROWS_SHOWN)},…]`
    : `[${shapes}]`;
}

function shapeOf(value: unknown, depth: number): string {
  if (typeof value === 'string') return 'text';
  if (typeof value === 'number')
    return Number.isInteger(value) && value >= 0 && value <= LARGEST_ENUM ? `${value}` : 'number';
  if (typeof value === 'boolean') return `${value}`;
  if (typeof value !== 'object' || value === null) return '_';
  if (depth >= DEEPEST) return '…';
  if (Array.isArray(value)) return ofList(value, depth);
  const slots = Object.entries(value).map(
    ([key, item]) => `${/^\d{1,3}$/.test(key) ? key : 'key'}:${shapeOf(item, depth + 1)}`,
  );
  return `{${slots}}`;
}

/** Nesting, types and small numbers: enough to mend a decoder, and safe to share. */
export function skeletonOf(value: unknown): string {
  return shorten(shapeOf(value, 0), LONGEST);
}
