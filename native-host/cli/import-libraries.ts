import { type ErrorBody, errorBody, personText } from '../../shared/errors.ts';
import { counted } from '../../shared/text.ts';
import { describeNotebook, readLibrary } from '../files/library.ts';
import { serverCommand } from '../install/client-config.ts';
import { typedWord } from '../install/command-line.ts';
import type { OldLibrary } from '../install/old-libraries.ts';
import { requestNotebooks } from '../server/notebooks/add-notebook.ts';
import { EXIT_CODES, inertLine, print, printJson, printLine } from './terminal.ts';
import { TerminalSession } from './terminal-session.ts';

interface Report extends OldLibrary {
  imported: string[];
  skipped: { name: string; reason: string }[];
  /** The server's command for the notebook that was active. */
  command?: string[];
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
  for (const [index, { id = '', problem, about, isActive }] of entries.entries()) {
    const name = about.name || `entry ${index + 1}`;
    const places = allowed.filter((notebook) => notebook.id === id);
    for (const { account } of places) describeNotebook(account, id, about, true);
    const whyNot = not_found.includes(id) ? 'no signed-in account can open it' : 'it was not ticked';
    if (places.length && isActive) report.command = [...serverCommand(), '--notebook', id];
    if (places.length) report.imported.push(name);
    else report.skipped.push({ name, reason: problem ?? whyNot });
  }
}

export async function importLibraries(libraries: OldLibrary[], asJson = false): Promise<void> {
  const reports = libraries.map((library): Report => ({ ...library, imported: [], skipped: [] }));
  for (const report of reports) {
    try {
      await importInto(report);
    } catch (error) {
      report.error = errorBody(error);
    }
    const { path, imported, skipped, command, error } = report;
    if (error) process.exitCode = EXIT_CODES[error.code];
    if (asJson) continue;
    printLine(error ? personText(error) : `Imported ${counted(imported.length, 'notebook')} from ${path}.`);
    for (const { name, reason } of skipped) print(`  Skipped "${inertLine(name)}": ${inertLine(reason)}.`);
    if (!command) continue;
    print('To start on your active notebook, give your MCP client this command:');
    print(`  ${command.map((word) => typedWord(word)).join(' ')}`);
  }
  if (asJson) printJson({ ok: reports.every(({ error }) => !error), libraries: reports });
}
