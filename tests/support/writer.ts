import { ALL_GRANTS, type Rig } from './rig.ts';

/** An agent on a new notebook, whose writes get a fresh key unless one is given. */
export async function writerOn(rig: Rig, grants = ALL_GRANTS, args: string[] = []) {
  const notebook = rig.notebook(grants);
  const agent = await rig.agentOn(notebook, args);
  const write = (tool: string, args: object, idempotency_key: string = crypto.randomUUID()) =>
    agent.call(tool, { ...args, idempotency_key });
  const add = (type: string, content: string, key?: string) => write('add_source', { type, content }, key);
  const notes = () => notebook.notes.filter(({ deleted }) => !deleted);
  return { notebook, agent, write, add, notes };
}

/** The next request for a call gets HTTP 504. Gives the way to let it land after all. */
export function holdBack({ google }: Rig, call: string): () => Promise<unknown> {
  let land = async (): Promise<unknown> => undefined;
  google.on(call, (exchange) => {
    land = () => exchange.apply();
    exchange.http(504);
  });
  return () => land();
}
