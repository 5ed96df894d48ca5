import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { isWrite } from '../../shared/contracts/contract.ts';
import { isKeyOf, TOOLS } from '../../shared/contracts/index.ts';
import { errorBody, personText } from '../../shared/errors.ts';
import type { Session } from '../server/session/session.ts';
import type { Settings } from '../server/session/settings.ts';

const RESOURCE_NOT_FOUND = -32002;
const MOVES_THE_LOCK = ['select_notebook', 'request_access'];

/** Many clients list resources at every start, so nothing is loaded for that until there is a notebook. */
export function serveResources(
  server: Server,
  settings: Settings,
  opened: () => Promise<{ session: Session }>,
  hasLock: () => boolean,
) {
  let wasListed = false;
  const load = () => Promise.all([opened(), import('../server/resources.ts')]);

  server.setRequestHandler(ListResourcesRequestSchema, async (_request, { signal }) => {
    wasListed = true;
    if (!settings.notebook && !hasLock()) return { resources: [] };
    const [{ session }, { listResources }] = await load();
    return { resources: await listResources(session, { signal, progress() {} }) };
  });

  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));

  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }, { signal }) => {
    const [{ session }, { readResource }] = await load();
    try {
      return {
        contents: [
          { uri, mimeType: 'text/markdown', text: await readResource(uri, session, { signal, progress() {} }) },
        ],
      };
    } catch (error) {
      const body = errorBody(error);
      throw new McpError(RESOURCE_NOT_FOUND, personText(body), { code: body.code });
    }
  });

  return {
    afterCall(name: string): void {
      const changesList = MOVES_THE_LOCK.includes(name) || (isKeyOf(TOOLS, name) && isWrite(TOOLS[name]));
      if (!wasListed || !changesList) return;
      wasListed = false;
      server.sendResourceListChanged().catch(() => {});
    },
  };
}
