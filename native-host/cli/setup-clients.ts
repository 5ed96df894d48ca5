import { multiselect, text } from '@clack/prompts';
import { errorBody, invalid, personText } from '../../shared/errors.ts';
import { asProject } from '../files/project.ts';
import { addToClient, configuredEntry } from '../install/client-config.ts';
import { knownClients, type McpClient } from '../install/client-table.ts';
import { readRecord, recording } from '../install/record.ts';
import { thisSystem } from '../install/system.ts';
import { answerTo } from './prompts.ts';
import { SERVER_FLAGS } from './settings.ts';

export function clientsNamed(ids: string[]): McpClient[] {
  const known = knownClients(thisSystem());
  return ids.map((id) => {
    const client = known.find((client) => client.id === id.trim().toLowerCase());
    if (!client) throw invalid(`--client must be one of ${known.map(({ id }) => id).join(', ')}, not "${id}".`);
    return client;
  });
}

async function askForRoot({ name }: McpClient): Promise<string[]> {
  const typed = await answerTo<string>(
    text({
      message: `${name} has no project folder. Which folder may it upload from? (Empty for none.)`,
      validate: (path) =>
        !path?.trim() || asProject(path.trim())
          ? undefined
          : 'Give a folder that exists, and not your whole home folder.',
    }),
  );
  const root = asProject(typed?.trim());
  return root ? [root] : [];
}

async function pickFrom(offered: McpClient[]): Promise<string[]> {
  if (!offered.length) return [];
  return answerTo<string[]>(
    multiselect({
      message: 'Add the server to these clients?',
      options: offered.map(({ id, name, path }) => ({ value: id, label: name, hint: path })),
      initialValues: offered.map(({ id }) => id),
      required: false,
    }),
  );
}

/** A config that cannot be read counts as having it, so that its fault is reported. */
function hasOurEntry(client: McpClient): boolean {
  try {
    return configuredEntry(client) !== undefined;
  } catch {
    return true;
  }
}

/** Renews the entries that an earlier setup made and the person has kept, adds those that were named, and offers the rest. */
export async function setUpClients(named: McpClient[], roots: string[], mayAsk: boolean) {
  const earlier = readRecord().clients;
  const known = knownClients(thisSystem());
  const isNamed = ({ id }: McpClient) => named.some((client) => client.id === id);
  const isEarlier = ({ path }: McpClient) => earlier.some((client) => client.path === path);
  const offered = mayAsk && !named.length ? known.filter((client) => client.isInstalled && !isEarlier(client)) : [];
  const picked = await pickFrom(offered);

  // Every question comes before the first edit, so that Ctrl-C leaves the configs as they were.
  const isKept = (client: McpClient) => isEarlier(client) && hasOurEntry(client);
  const chosen = new Map<McpClient, string[]>();
  for (const client of known.filter((client) => isNamed(client) || isKept(client) || picked.includes(client.id))) {
    const isNew = isNamed(client) || !isEarlier(client);
    if (!isNew) chosen.set(client, []);
    else if (client.needsRoot && mayAsk && !roots.length) chosen.set(client, await askForRoot(client));
    else chosen.set(client, roots);
  }
  return [...chosen].map(([client, roots]): { name: string; path: string; problem?: string } => {
    const { name, path } = client;
    try {
      recording((record) => addToClient(client, roots, Object.keys(SERVER_FLAGS), record));
      return { name, path };
    } catch (error) {
      return { name, path, problem: personText(errorBody(error)) };
    }
  });
}
