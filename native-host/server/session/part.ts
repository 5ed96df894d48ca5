import type { Input, Result, ToolName } from '../../../shared/contracts/index.ts';
import type { Session } from './session.ts';
import type { Work } from './trail.ts';

/** The server's part of a tool. A tool without one goes straight to the worker. */
export type ServerPart<Name extends ToolName> = (
  input: Input<Name>,
  session: Session,
  activity: Work,
) => Promise<Result<Name>>;
