import { applyEdits, createScanner, findNodeAtLocation, type JSONPath, modify, parseTree } from 'jsonc-parser';

/** Sets one value, and leaves the rest of the text as it was typed. */
export function setInJsonc(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** The library's own removal takes the neighbours' comments with it. */
export function removeFromJsonc(text: string, path: JSONPath): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const found = tree && findNodeAtLocation(tree, path);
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
