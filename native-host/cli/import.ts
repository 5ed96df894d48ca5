import { existsSync } from 'node:fs';
import { BridgeError, type ErrorBody, errorBody } from '../../shared/errors.ts';
import { counted } from '../../shared/text.ts';
import { describeNotebook, readLibrary } from '../files/library.ts';
import { findOldLibraries, type OldLibrary } from '../install/old-libraries.ts';
import { thisSystem } from '../install/system.ts';
import { requestNotebooks } from '../server/notebooks/add-notebook.ts';
import { parseCommand } from './command.ts';
import { EXIT_CODES, forPerson, print, printJson } from './terminal.ts';
import { JSON_FLAG, TerminalSession } from './terminal-session.ts';

const FLAGS = {
  account: { value: 'NAME_OR_EMAIL', help: 'The account of FILE, or the only named account to import' },
  ...JSON_FLAG,
};

interface Report extends OldLibrary {
  imported: string[];
  skipped: { name: string; reason: string }[];
  error?: ErrorBody;
}

async function importInto(report: Report): Promise<void> {
  const entries = readLibrary(report.path);
  const ids = [...new Set(entries.flatMap(({ id }) => id ?? []))];
  const { allowed, not_found } = await TerminalSession.run({ account: report.account }, async (terminal) => {
    if (!ids.length) return { allowed: [], not_found: [] };
    await terminal.call('setup_auth', {});
    return terminal.watch((activity) => requestNotebooks(ids, terminal.session, activity));
  });
  for (const [index, { id = '', problem, about }] of entries.entries()) {
    const name = about.name || `entry ${index + 1}`;
    const places = allowed.filter((notebook) => notebook.id === id);
    for (const { account } of places) describeNotebook(account, id, about, true);
    if (places.length) report.imported.push(name);
    else
      report.skipped.push({
        name,
        reason: problem ?? (not_found.includes(id) ? 'no signed-in account can open it' : 'it was not ticked'),
      });
  }
}

export async function importLibraries(libraries: OldLibrary[], asJson = false): Promise<void> {
  const reports = libraries.map((library): Report => ({ ...library, imported: [], skipped: [] }));
  for (const report of reports) {
    report.error = await importInto(report).then(() => undefined, errorBody);
    const { path, imported, skipped, error } = report;
    if (error) process.exitCode = EXIT_CODES[error.code];
    const lines = [
      error ? forPerson(error.message) : `Imported ${counted(imported.length, 'notebook')} from ${path}.`,
      ...skipped.map(({ name, reason }) => `  Skipped "${name}": ${reason}.`),
    ];
    if (!asJson) print(lines.join('\n'));
  }
  if (asJson) printJson({ ok: reports.every(({ error }) => !error), libraries: reports });
}

export async function importCommand(args: string[], usage: string): Promise<void> {
  const { values, words } = parseCommand(args, usage, FLAGS, 1);
  const [path] = words;
  const { account } = values;
  const libraries = path
    ? [{ path, account }].filter(() => existsSync(path))
    : findOldLibraries(thisSystem()).filter((library) => !account || library.account === account);
  if (!libraries.length)
    throw new BridgeError(
      'NOT_FOUND',
      `No library of notebooklm-mcp was found ${path ? `at ${path}` : 'in its usual place'}. Give the path of its library.json.`,
    );
  await importLibraries(libraries, values.json);
}
