import { applyEdits, createScanner, findNodeAtLocation, type JSONPath, modify, parseTree } from 'jsonc-parser';

function nodeAt(text: string, path: JSONPath) {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return tree && findNodeAtLocation(tree, path);
}

/** Sets one value, or with the index -1 appends it, and leaves the rest of the text as it was typed. */
export function setInJsonc(text: string, path: JSONPath, value: unknown): string {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  // The longest part of the path that exists.
  const depth = path.findIndex((_, index) => !nodeAt(text, path.slice(0, index + 1)));
  const last = depth < 0 ? undefined : nodeAt(text, path.slice(0, depth))?.children?.at(-1);
  if (!last) {
    // The library formats whole lines, which only an object is worth.
    const formattingOptions = { insertSpaces: step[0] === ' ', tabSize: step.length };
    return applyEdits(text, modify(text, path, value, typeof value === 'object' ? { formattingOptions } : {}));
  }

  // The library would reformat the neighbour, and put the new value between it and its comment.
  const key = path[depth];
  const nested = path.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), value);
  const end = last.offset + last.length;
  const restOfLine = /^[ \t]*,?[ \t]*(?:\/\/[^\r\n]*|\/\*(?:(?!\*\/).)*\*\/)?(?=\r?\n)/.exec(text.slice(end))?.[0];
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const indent = /[ \t]*/.exec(text.slice(text.lastIndexOf('\n', last.offset) + 1))?.[0];
  const lead = restOfLine === undefined ? '' : newline + indent;
  const json = JSON.stringify(nested, null, lead && step).replaceAll('\n', () => lead);
  const added = lead + (typeof key === 'string' ? `${JSON.stringify(key)}:${lead && ' '}` : '') + json;
  const rest = restOfLine ?? '';
  const endsInComma = /^[ \t]*,/.test(rest);
  return text.slice(0, end) + (endsInComma ? `${rest}${added},` : `,${rest}${added}`) + text.slice(end + rest.length);
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** The library's own removal takes the neighbours' comments with it. */
export function removeFromJsonc(text: string, path: JSONPath): string {
  const found = nodeAt(text, path);
  const node = found?.parent?.type === 'property' ? found.parent : found;
  if (!node) return text;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const end = node.offset + node.length;
  const comma = commaAfter(text, end) ?? (previous && commaAfter(text, previous.offset + previous.length));
  const before = text.slice(0, node.offset);
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(end));
  const lineStart = before.lastIndexOf('\n');
  const isOwnLine = endsLine && lineStart >= 0 && !before.slice(lineStart).trim();
  const offset = isOwnLine ? lineStart - Number(before[lineStart - 1] === '\r') : node.offset;
  const cuts = [{ offset, length: end - offset }, ...(comma === undefined ? [] : [{ offset: comma, length: 1 }])];
  return applyEdits(
    text,
    cuts.map((cut) => ({ ...cut, content: '' })),
  );
}
