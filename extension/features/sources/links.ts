import { invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { shorten } from '../../../shared/text.ts';

const VIDEO_ID = /^[\w-]{11}$/;
const LONGEST_URL = 8192;
export const DRIVE_TYPES: Record<string, string> = {
  document: 'application/vnd.google-apps.document',
  presentation: 'application/vnd.google-apps.presentation',
  spreadsheets: 'application/vnd.google-apps.spreadsheet',
};

const OPENS_WITH_HOST = /^(?:[\p{L}\p{N}-]+\.)+\p{L}[\p{L}\p{N}-]+(?::\d+)?(?:[/?#]|$)/u;
/** Without a scheme, these are likelier a file or two links than one link. */
const FILE_NAME = /^[^/?#]+\.(csv|docx?|epub|html?|json|md|mp3|pdf|pptx|py|txt|zip)$/i;
const SECOND_HOST = /^[^?]*[,;](?:[\w-]+\.)+[a-z]{2,}(\/|$)/i;

function parseLink(text: string): URL | null {
  if (text.length > LONGEST_URL || /\s|[,;]https?:\/\//.test(text.replace(/\?\S*/, ''))) return null;
  if (!OPENS_WITH_HOST.test(text)) return URL.parse(text);
  return FILE_NAME.test(text) || SECOND_HOST.test(text) ? null : URL.parse(`https://${text}`);
}

/** One a line, in any line ending, with blank lines and stray spaces skipped. */
export function parseLinks(content: string): URL[] {
  const lines = content
    .split(/\r\n?|\n/)
    .map((text, index) => ({ text: text.trim(), number: index + 1 }))
    .filter(({ text }) => text);
  if (lines.length > LIMITS.urlsPerAdd)
    throw invalid(`That is ${lines.length} links. One call takes at most ${LIMITS.urlsPerAdd}.`);
  return lines.map(({ text, number }) => {
    const url = parseLink(text);
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw invalid(
        `Line ${number} is not an http or https URL: "${shorten(text, 80)}". Give one whole URL a line. Nothing was added.`,
      );
    }
    if (url.username || url.password)
      throw invalid(
        `Line ${number} holds a user name or password, which would go to Google. Remove it. Nothing was added.`,
      );
    return url;
  });
}

const YOUTUBE_HOST = /^((www|m|music)\.)?youtube(-nocookie)?\.com$/;

function videoPartOf(url: URL): string | null | undefined {
  const [, first = '', second] = url.pathname.split('/');
  if (url.hostname === 'youtu.be') return first;
  if (!YOUTUBE_HOST.test(url.hostname)) return undefined;
  if (first === 'watch') return url.searchParams.get('v');
  return ['shorts', 'live', 'embed', 'v'].includes(first) ? second : undefined;
}

export function videoIdOf(url: URL): string | undefined {
  const id = videoPartOf(url);
  return id && VIDEO_ID.test(id) ? id : undefined;
}

/** Google takes one video a link, so a link to more gives less than it seems to. */
export function playlistCaveat(address: string): string | undefined {
  const url = URL.parse(address);
  if (!url || !(url.hostname === 'youtu.be' || YOUTUBE_HOST.test(url.hostname))) return undefined;
  const isPlaylist = url.searchParams.has('list');
  if (videoIdOf(url)) return isPlaylist ? 'This link gives one video, and not the rest of its playlist.' : undefined;
  const what = isPlaylist ? 'is a playlist' : 'is not a single video';
  return `This link ${what}, so it gives no transcript. Add the link of each video.`;
}

/** A link to a plain Drive file does not tell its type, so it is taken for a PDF. */
export function driveFileOf(url: URL): { fileId: string; mime: string } | undefined {
  if (url.hostname !== 'docs.google.com' && url.hostname !== 'drive.google.com') return undefined;
  const [, app = '', inPath] =
    /\/(document|presentation|spreadsheets|file)(?:\/u\/\d+)?\/d\/([\w-]{10,})/.exec(url.pathname) ?? [];
  const fileId = inPath ?? /^[\w-]{10,}$/.exec(url.searchParams.get('id') ?? '')?.[0];
  return fileId ? { fileId, mime: DRIVE_TYPES[app] ?? 'application/pdf' } : undefined;
}
