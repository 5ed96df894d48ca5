import { BridgeError, invalid } from '../../../shared/errors.ts';
import { STUDIO_KINDS, type StudioKind } from '../../../shared/studio-kinds.ts';
import { at } from '../../google/slots.ts';
import { RENDERERS, type Rendering } from './render.ts';
import { type Artifact, fileIn } from './wire.ts';

/** The model names a file that the chat makes, so an ending that could make it a program is not kept. */
const DOCUMENT_ENDING = /\.(csv|docx|gif|jpe?g|json|m4a|md|mp3|mp4|pdf|png|pptx|tsv|txt|wav|webp|xlsx|zip)$/;

/** The files that an artifact gives. */
export function filesOf({ kind, row }: Artifact): Pick<StudioKind, 'holds' | 'files' | 'transcript'> {
  if (kind === 'other') throw invalid('This version cannot read that kind of Studio work. Open it in the web app.');
  if (kind !== 'file') return STUDIO_KINDS[kind];
  const { name = '', mime = '', place } = fileIn(row);
  if (/^text\/html/i.test(mime) || /\.html?$/i.test(name))
    throw invalid("That file is a web page, which cannot be told from Google's sign-in page. Save it in the web app.");
  return { holds: 'media', files: { [DOCUMENT_ENDING.exec(name.toLowerCase())?.[1] ?? 'bin']: place } };
}

/** Undefined for a file that is downloaded as it is. */
export function rendererOf(artifact: Artifact, format: string) {
  const { holds, transcript } = filesOf(artifact);
  if (holds !== 'media') return RENDERERS[holds];
  return format === 'md' && transcript ? RENDERERS[transcript] : undefined;
}

export function formatOf(artifact: Artifact, wanted: string | undefined): string {
  const formats = Object.keys(filesOf(artifact).files);
  const format = formats.find((each) => each === (wanted ?? each));
  if (!format) throw invalid(`The format of that ${artifact.kind} is one of: ${formats.join(', ')}.`);
  return format;
}

export function contentOf(artifact: Artifact, format: string): unknown {
  const place = filesOf(artifact).files[format];
  const content = place && at(artifact.row, ...place);
  if (content) return content;
  throw new BridgeError(
    'NOT_FOUND',
    `Google has no ${format} of this ${artifact.kind}. Save it in another format, or open it in the web app.`,
  );
}

export function textOf(artifact: Artifact, format: string, rendering: Rendering): string | undefined {
  return rendererOf(artifact, format)?.(contentOf(artifact, format), format, artifact.title, rendering);
}
