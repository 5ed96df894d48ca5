import { fileURLToPath } from 'node:url';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { once } from '../../shared/async.ts';
import { BUILD, PRODUCT } from '../../shared/product.ts';
import { type Progress, progressText } from '../../shared/rpc.ts';
import { shorten } from '../../shared/text.ts';
import type { Host } from '../server/session/host.ts';
import type { Session } from '../server/session/session.ts';
import type { Settings } from '../server/session/settings.ts';
import { announceWarm, keepHeapSmall } from '../warm.ts';
import { serveResources } from './resources.ts';
import { instructions, toolList } from './tool-list.ts';

const ROOTS_TIMEOUT_MS = 2000;

async function firstRoot(server: Server): Promise<string | undefined> {
  if (!server.getClientCapabilities()?.roots) return undefined;
  try {
    const [root] = (await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS })).roots;
    return root && fileURLToPath(root.uri);
  } catch {
    // Some clients declare roots and then fail to list them.
    return undefined;
  }
}

/** One MCP session. What calls need is loaded on the first one, since many servers are only ever asked for their tools. */
export function createMcpServer(settings: Settings, host: () => Promise<Host>, origin?: string) {
  const server = new Server(
    { name: PRODUCT, version: BUILD },
    { capabilities: { tools: {}, resources: { listChanged: true } }, instructions: instructions(settings) },
  );
  const running = new Set<Promise<unknown>>();
  let session: Session | undefined;

  const opened = once(async () => {
    const [{ Session }, { callTool }, { asProject, findProject }] = await Promise.all([
      import('../server/session/session.ts'),
      import('../server/call-tool.ts'),
      import('../files/project.ts'),
    ]);
    void keepHeapSmall();
    session = new Session(await host(), {
      name: shorten(server.getClientVersion()?.name ?? 'An MCP client', 80),
      origin,
      // An HTTP client's roots name folders on its own disk.
      project: async () =>
        settings.overHttp ? asProject(settings.project) : findProject(settings.project, () => firstRoot(server)),
    });
    return { session, callTool };
  });
  const { afterCall } = serveResources(server, settings, opened, () => session?.hasLock === true);

  server.setRequestHandler(ListToolsRequestSchema, () => {
    setImmediate(announceWarm);
    return { tools: toolList(settings.tools) };
  });

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let reports = 0;
    const progress = (report: Progress) => {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: ++reports, message: progressText(report) };
      sendNotification({ method: 'notifications/progress', params }).catch(() => {});
    };
    const call = opened().then(({ session, callTool }) =>
      callTool(session, params.name, params.arguments ?? {}, { signal, progress }),
    );
    running.add(call);
    const result = await call.finally(() => running.delete(call));
    if (result.ok) afterCall(params.name);
    return {
      content: [{ type: 'text', text: JSON.stringify(result) }],
      structuredContent: result,
      isError: result.ok ? undefined : true,
    };
  });

  return { server, idle: () => Promise.allSettled(running), endSession: async () => session?.close() };
}
