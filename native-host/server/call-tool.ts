import { parseArguments } from '../../shared/contracts/arguments.ts';
import type { Contract } from '../../shared/contracts/contract.ts';
import { functionFor, listedTools, TOOLS, type ToolName } from '../../shared/contracts/index.ts';
import { type ErrorBody, errorBody, hasCode, invalid } from '../../shared/errors.ts';
import type { Activity, Fields } from '../../shared/rpc.ts';
import { shorten } from '../../shared/text.ts';
import { withProjectHint } from './notebooks/choose.ts';
import { inOurWords, REPLACED_TOOLS } from './notebooks/other-server.ts';
import { SERVER_PARTS } from './parts.ts';
import type { Session } from './session/session.ts';

export type ToolResult = ({ ok: true } & Fields) | { ok: false; error: ErrorBody };

/** These must work while the notebook of --notebook cannot be had, since they are how that gets mended. */
const BEFORE_PIN: ToolName[] = ['get_health', 'setup_auth', 'add_notebook'];

async function perform(name: ToolName, input: Fields, session: Session, activity: Activity): Promise<Fields> {
  if (!BEFORE_PIN.includes(name)) await session.applyPin(activity);
  const part = functionFor<[Session, Activity]>(SERVER_PARTS, name);
  return part ? part(input, session, activity) : session.forward(name, input, activity);
}

/** The one way in for stdio, HTTP and the CLI. It never throws. */
export async function callTool(
  session: Session,
  wanted: string,
  args: Fields,
  activity: Activity,
): Promise<ToolResult> {
  const { settings, slowCalls } = session.host;
  try {
    const listed = listedTools(settings.tools);
    const name = listed.find((name) => name === wanted);
    const replacement = REPLACED_TOOLS.get(wanted);
    if (replacement)
      throw invalid(`"${wanted}" is a tool of notebooklm-mcp. Its place here is taken by ${replacement}.`);
    if (!name) throw invalid(`There is no tool "${shorten(wanted, 60)}". The tools are: ${listed.join(', ')}.`);
    const contract: Contract = TOOLS[name];
    const input = parseArguments(name, contract.input, await inOurWords(name, args, session, activity));
    const waitMs = typeof input.timeout_ms === 'number' ? input.timeout_ms : settings.waitMs;
    const run = (activity: Activity) => perform(name, input, session, activity);
    return { ok: true, ...(await slowCalls.run({ session, name, contract, input, run }, waitMs, activity)) };
  } catch (error) {
    return {
      ok: false,
      error: errorBody(hasCode(error, 'SESSION_UNLOCKED') ? await withProjectHint(error, session, activity) : error),
    };
  }
}
