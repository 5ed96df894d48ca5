import { resolve } from 'node:path';
import { argumentsOf } from '../../../shared/contracts/describe.ts';
import { TOOLS } from '../../../shared/contracts/index.ts';
import { invalid } from '../../../shared/errors.ts';
import { ownCommand } from '../../../shared/own-command.ts';
import { STUDIO_KIND_NAMES, STUDIO_KINDS, type StudioKindName } from '../../../shared/studio-kinds.ts';
import { expandHome } from '../../files/project.ts';
import { destinationOf } from '../../server/studio/artifacts.ts';
import { defineCommand } from '../command.ts';
import { wordFlag } from '../flag-values.ts';
import { printLeftOut } from '../left-out.ts';
import { print, printJson, remark } from '../terminal.ts';
import { SOURCE_FLAG, TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';
import { dashed, flagOf } from '../tool-flags.ts';

type Order = { kind: StudioKindName; format?: string };

const ORDERS = new Map<string, Order>([
  ['podcast', { kind: 'audio' }],
  ['study-guide', { kind: 'report', format: 'study_guide' }],
  ['briefing', { kind: 'report', format: 'briefing' }],
  ['blog-post', { kind: 'report', format: 'blog_post' }],
  ...STUDIO_KIND_NAMES.map((kind): [string, Order] => [dashed(kind), { kind }]),
]);
const KINDS = [...ORDERS.keys()];
const SET_BY_COMMAND = ['kind', 'source_ids', 'timeout_ms', 'idempotency_key', 'notebook_id'];
const OPTIONS = argumentsOf(TOOLS.generate_artifact).filter(({ name }) => !SET_BY_COMMAND.includes(name));

export default defineCommand({
  summary: 'Make Studio work, wait for it and save it',
  words: '[kind...]',
  choices: KINDS,
  examples: ['make podcast', 'make study-guide -s "Chapter 1.pdf" -o .', 'make quiz --difficulty hard --as json'],
  flags: {
    ...SOURCE_FLAG,
    out: { value: 'DIR', short: 'o', help: 'Where to save it (~/Downloads)' },
    as: { value: 'TYPE', help: 'The type of file, where the kind has several' },
    ...Object.fromEntries(OPTIONS.map((option) => [dashed(option.name), flagOf(option, TOOLS.generate_artifact)])),
    ...TERMINAL_FLAGS,
  },
  async run(values, words) {
    const order = ORDERS.get(dashed(words.join('-').toLowerCase()));
    if (!order) throw invalid(`Say what to make, one of: ${KINDS.join(', ')}.`);
    const options = Object.fromEntries(OPTIONS.map(({ name }) => [name, Reflect.get(values, dashed(name))]));
    if (order.format && options.format)
      throw invalid('That kind is a format already. Give --format with "make report".');
    const format = values.as && wordFlag('--as', values.as, Object.keys(STUDIO_KINDS[order.kind].files));
    await TerminalSession.run(values, async (terminal) => {
      // Checked first, so that no quota is spent on what cannot be saved.
      const destination_dir = await destinationOf(values.out && resolve(expandHome(values.out)), terminal.session);
      await terminal.requireNotebook();
      const source_ids = await terminal.sourceIds(values.source);
      const started = await terminal.write('generate_artifact', { ...options, ...order, source_ids });
      const { artifact_id, notebook_id, left_out } = started;
      const later = ownCommand(`call download_artifact -n ${notebook_id} --artifact-id ${artifact_id}`);
      if (started.status !== 'ready') remark(`Google has started. If you stop waiting, this saves it later: ${later}`);
      const saved = await terminal.call('download_artifact', { artifact_id, format, destination_dir });
      if (values.json) return printJson({ ...saved, left_out });
      printLeftOut(started);
      print(saved.file_path ?? '');
    });
  },
});
