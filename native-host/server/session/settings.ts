import type { ToolSet } from '../../../shared/contracts/index.ts';
export interface Settings {
  account?: string;
  notebook?: string;
  project?: string;
  roots: string[];
  tools: ToolSet;
  /** Progress carries an answer as far as Google has written it. */
  streams?: boolean;
  overHttp: boolean;
  waitMs: number;
  conversationMs: number;
}
