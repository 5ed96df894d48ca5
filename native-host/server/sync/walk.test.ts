import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { fc } from '../../../tests/support/property.ts';
import { useHome } from '../../../tests/support/use-home.ts';
import { markAsOwnOutput } from '../../files/own-output.ts';
import { leftOutAmong } from './scope.ts';
import { walk } from './walk.ts';

const home = useHome();
const at = (path: string) => join(home.path, path);
const SETTINGS = ['user.name=T', 'user.email=t@example.com', 'protocol.file.allow=always'].flatMap((each) => [
  '-c',
  each,
]);
const git = (folder: string, ...args: string[]) =>
  execFileSync('git', ['-C', at(folder), ...SETTINGS, ...args], { encoding: 'utf8', stdio: 'pipe' });
const treeOf = (folder: string, root = folder) => walk(at(folder), [at(root)]);
const filesOf = (folder: string, root = folder) => [...treeOf(folder, root).files.keys()].sort();

function write(folder: string, ...paths: string[]): void {
  for (const path of paths) home.write(`${folder}/${path}`, 'Text');
}

function repository(folder: string, ...tracked: string[]): void {
  write(folder, ...tracked);
  git(folder, 'init');
  git(folder, 'add', '-f', '.');
  git(folder, 'commit', '-m', 'First');
}

test("git's global rules count, and a linked worktree's info/exclude", () => {
  repository('main', 'a.md');
  git('main', 'worktree', 'add', at('linked'));
  home.write('.config/git/ignore', 'global.md');
  home.write('main/.git/info/exclude', 'mine.md');
  write('linked', 'global.md', 'mine.md', 'new.md');
  expect(filesOf('linked')).toEqual(['a.md', 'new.md']);
});

test('nested repositories and submodules are asked too, even from a hook', () => {
  repository('lib', 'lib.md');
  repository('p', 'pkg/BUILD', 'build/kept.md');
  git('p', 'submodule', 'add', at('lib'), 'sub');
  repository('p/nested', 'n.md');
  repository('p/hidden', 'h.md');
  home.write('p/.gitignore', 'build\nhidden\nsub');
  for (const gitFolder of ['.git/modules/sub', 'nested/.git']) home.write(`p/${gitFolder}/info/exclude`, 'private.md');
  write('p', 'sub/private.md', 'nested/private.md', 'build/made.md');
  vi.stubEnv('GIT_DIR', at('p/.git'));
  expect(filesOf('p')).toEqual(['build/kept.md', 'nested/n.md', 'pkg/BUILD', 'sub/lib.md']);
});

test("git that is missing, refuses or cannot read a rule stops the walk, and a repository's fsmonitor is not run", () => {
  repository('p', 'a.md');
  git('p', 'config', 'core.fsmonitor', `touch ${at('ran')}`);
  expect([filesOf('p'), existsSync(at('ran'))]).toEqual([['a.md'], false]);
  symlinkSync('a.md', at('p/.gitignore'));
  expect(() => filesOf('p')).toThrow('unable to access');
  home.write('p/.git/HEAD', '');
  expect(() => filesOf('p')).toThrow('not a git repository');
  vi.stubEnv('PATH', home.path);
  expect(() => filesOf('p')).toThrow('Install git');
});

test('a named folder that is ignored counts as outside a repository', () => {
  repository('p', 'a.md');
  home.write('p/.gitignore', 'notes/\n*.log');
  write('p/notes/deep', 'a.md', 'a.log', 'node_modules/x.js');
  expect([filesOf('p/notes', 'p'), filesOf('p/notes/deep')]).toEqual([['deep/a.md'], ['a.md']]);
});

test.each([true, false])('links, .notebookignore and clutter (in a repository: %s)', (isRepository) => {
  if (isRepository) repository('p', 'docs/tracked.md');
  home.write('p/.gitignore', 'private/\n*.log');
  home.write('p/.notebookignore', Buffer.from('\ufefftracked.md\r\ndrafts/\r\n!*.log\r\n', 'utf16le'));
  write('p', 'private/a.md', 'open.md', 'drafts/a.md');
  write('p/docs', 'tracked.md', 'a.log', 'desktop.ini', 'Thumbs.db', '~$report.docx', '#a.md#', 'a.md~', '.DS_Store');
  const links = { one: '../private/a.md', two: 'a.log', three: '../drafts/a.md', open: '../open.md' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, at(`p/docs/${name}`));
  const reason = 'is a link to a file that is ignored';
  expect(filesOf('p/docs', 'p')).toEqual(['open']);
  expect(Object.fromEntries(treeOf('p/docs', 'p').skipped)).toEqual({ one: reason, two: reason, three: reason });
  expect(() => filesOf('p/drafts', 'p')).toThrow('.notebookignore leaves out');
});

const folders = fc.array(fc.constantFrom('a', 'b', 'build', 'Build', '[x]', 'é f'), { maxLength: 3 });
const fileName = fc.constantFrom('x', 'x.md', 'y.log', 'Y.LOG', 'BUILD', ':z', '!n', '#h', 'q*');
const segment = fc.constantFrom(...'a b build * ** *.log x x.* ? [a-b] [x] \\[x] \\!n \\#h é* q\\* B*'.split(' '));
const rule = fc
  .tuple(
    fc.constantFrom('', '', '!'),
    fc.constantFrom('', '', '/'),
    fc.array(segment, { minLength: 1, maxLength: 2 }),
    fc.constantFrom('', '', '/', ' '),
  )
  .map(([not, anchor, parts, end]) => not + anchor + parts.join('/') + end);
const paths = fc.array(
  fc.tuple(folders, fileName).map(([way, name]) => [...way, name].join('/')),
  { minLength: 8, maxLength: 25 },
);
const ruleFiles = fc.array(
  fc.tuple(
    folders.map((way) => way.slice(2)),
    fc.array(rule, { minLength: 1, maxLength: 5 }),
  ),
  { minLength: 1, maxLength: 4 },
);

test('the files considered are those that git lists, in a repository and outside one', { timeout: 180_000 }, () => {
  fc.assert(
    fc.property(paths, ruleFiles, (files, rules) => {
      const top = mkdtempSync(at('tree-')).slice(home.path.length + 1);
      write(top, ...files);
      mkdirSync(at(`${top}/a/empty`), { recursive: true });
      for (const [way, lines] of rules) home.write(join(top, ...way, '.gitignore'), lines.join('\n'));
      function expectAsGit(): void {
        const leftOut = leftOutAmong(at(top), [at(top)], files);
        expect(filesOf(top)).toEqual(listed);
        expect([...new Set(files)].filter((path) => !leftOut.has(path)).sort()).toEqual(listed);
      }
      const list = () =>
        git(top, 'ls-files', '-co', '--exclude-standard', '-z')
          .split('\0')
          .filter((path) => files.includes(path))
          .sort();
      git(top, 'init', '--template=');
      git(top, '--literal-pathspecs', 'add', '-f', ...files.slice(0, 2));
      let listed = list();
      expectAsGit();
      rmSync(at(`${top}/.git/index`));
      listed = list();
      rmSync(at(`${top}/.git`), { recursive: true });
      expectAsGit();
    }),
  );
});

test('what an export or a batch wrote is left out, unless that folder is the one named', () => {
  markAsOwnOutput(at('p/out'));
  repository('p', 'a.md', 'out/sources/b.md');
  markAsOwnOutput(at('p/out'));
  symlinkSync('out/sources/b.md', at('p/link.md'));
  expect(filesOf('p')).toEqual(['a.md']);
  expect(treeOf('p').skipped.get('out/')).toBe('was written by an export or a batch');
  expect([...leftOutAmong(at('p'), [at('p')], ['a.md', 'out/', 'out/new.md'])]).toEqual(['out/', 'out/new.md']);
  expect([filesOf('p/out', 'p'), filesOf('p/out/sources', 'p')]).toEqual([['sources/b.md'], ['b.md']]);
});
