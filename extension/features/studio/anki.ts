import { escapeText } from 'entities/escape';

export const ANKI_HEADER = '#separator:Comma\n#html:true\n';

/** Code, an escaped dollar, then the two forms of formula. As in Pandoc, the dollars of "$5 or $6" make none. */
const DOLLARS = /`[^`]*`|\\\$|\$\$([^$]+)\$\$|\$(?!\s)((?:\\.|[^$\\\n])+)(?<!\s)\$(?!\d)/g;
/** A spreadsheet may also start a cell after a semicolon. */
const FORMULA_START = /(?<=^|;)[\s=+@＝＋－＠-]*[=+@＝＋－＠-]/g;

function withMathJax(text: string): string {
  return text.replace(DOLLARS, (whole, display?: string, inline?: string) => {
    if (display) return `\\[${display.replaceAll('\n', ' ')}\\]`;
    if (inline) return `\\(${inline}\\)`;
    return whole === '\\$' ? '$' : whole;
  });
}

/** A card's side as HTML. A sign that would start a spreadsheet's formula is an entity, which Anki shows as the sign. */
export function ankiField(text: string): string {
  return escapeText(withMathJax(text.trim()))
    .replace(/\r?\n/g, '<br>')
    .replace(FORMULA_START, (signs) => [...signs].map((sign) => `&#${sign.charCodeAt(0)};`).join(''));
}
