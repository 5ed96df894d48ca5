export interface Settings {
  account?: string;
  notebook?: string;
  project?: string;
  roots: string[];
  coreOnly: boolean;
  overHttp: boolean;
  waitMs: number;
  conversationMs: number;
}
