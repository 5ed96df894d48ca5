import { ME, type Rig } from './rig.ts';

/** Gives the way to write files and get an agent that syncs them into a new notebook. */
export function syncStarter(rig: Rig) {
  return async (files: Record<string, string | Uint8Array>, sourceLimit = 50, grants = ['write']) => {
    rig.google.account(ME).sourceLimit = sourceLimit;
    for (const [name, content] of Object.entries(files)) rig.write(name, content);
    const notebook = rig.notebook(grants);
    const agent = await rig.agentOn(notebook, ['--wait', '200']);
    return {
      notebook,
      agent,
      sync: (path = 'docs', args = {}) => agent.call('sync_folder', { path, ...args }),
      titles: () => notebook.sources.map(({ title }) => title.replace(/ #[0-9a-f]{8}-[0-9a-f]{8}$/, '')).sort(),
    };
  };
}

export function many(count: number, folder = 'docs', mark = folder): Record<string, string> {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `${folder}/part${index % 7}/file${index}.ts`,
      `export const n = ${index}; // ${mark}\n`,
    ]),
  );
}
