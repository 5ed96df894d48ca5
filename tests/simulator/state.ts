import { randomBytes, randomUUID } from 'node:crypto';

export interface Account {
  email: string;
  userId: string;
  sourceLimit: number;
  /** The secret part of its CSRF tokens. */
  token: string;
  /** Percent of the five-hour window that is used; undefined for an account without a meter. */
  metered?: number;
}

/** One browser profile's sign-in. A null is an account that has expired and left a gap. */
export interface SignIn {
  cookie: string;
  olderCookies: string[];
  accounts: (string | null)[];
}

export interface Made {
  id: string;
  createdAt: number;
  /** The account whose request made it; undefined for what a test or a person in the web app put there. */
  by?: string;
}

export interface Source extends Made {
  title: string;
  type: number;
  status: number;
  text: string;
  revision: string;
  url?: string;
  videoId?: string;
  driveId?: string;
  driveStatus?: number;
  origin?: number;
  /** Of an upload's bytes. */
  sha256?: string;
  blocks?: unknown[];
}

export interface Note extends Made {
  title: string;
  content: string;
  editedAt: number;
  author: string;
  isSource?: boolean;
  isMindMap?: boolean;
  isSavedAnswer?: boolean;
  /** Of a saved answer. */
  tree?: any[];
  deleted?: boolean;
}

export interface Artifact extends Made {
  title: string;
  type: number;
  status: number;
  sources: any[];
  options: any;
  bytes?: Buffer;
  /** The JSON in the page of a quiz or flashcards. */
  appData?: object;
  modifiedAt?: number;
  /** The id of the deck that it revises. */
  revises?: string;
  /** The listing lags behind it. */
  isUnlisted?: boolean;
}

export interface Run extends Made {
  query: string;
  corpus: number;
  mode: number;
  status: number;
}

export interface Notebook extends Made {
  title: string;
  members: string[];
  isRecent: boolean;
  isPublic?: boolean;
  /** Members other than these and the first are editors. */
  viewers?: string[];
  /** An address for each invitation that was emailed. */
  emailed?: string[];
  chatSettings?: [goal: unknown[], length: unknown[]];
  hasDriveConnected?: boolean;
  sources: Source[];
  notes: Note[];
  artifacts: Artifact[];
  runs: Run[];
  /** Studio work and research stay under way until a test ends them. */
  holdsWork?: boolean;
  /** Questions that joined the conversation which the user sees. */
  visibleChat: string[];
  /** The same with their answers, oldest first. */
  turns: (Made & { question?: string; answer?: unknown[] })[];
  isAnswering?: boolean;
  conversationId: string;
}

export function secret(): string {
  return `A${randomBytes(21).toString('base64url')}`;
}

/** Tests let time pass by moving Google's clock, which stamps its objects and its replies. */
export const clock = {
  aheadMs: 0,
  now: () => performance.timeOrigin + performance.now() + clock.aheadMs,
};

export function made(by?: string): Made {
  return { id: randomUUID(), createdAt: clock.now(), by };
}

/** Everything that Google stores. Tests arrange it and judge by it. */
export class State {
  readonly accounts = new Map<string, Account>();
  readonly signIns = new Map<string, SignIn>();
  readonly notebooks = new Map<string, Notebook>();
  readonly uploads = new Map<string, { source: Source; size: number }>();
  buildLabel = 'boq_labs-tailwind-frontend_20261020.01_p0';
  /** Whether one account's token is refused for another is unknown, so tests try both. */
  tokensAreBound = true;
  signedOutAs: 'landing page' | 'redirect' | 'unsupported country' = 'landing page';
  /** The session counts as expired until a tab navigates to the site, as a device-bound one can. */
  needsTabVisit = false;
  /** How long a new source or artifact stays unfinished. */
  processingMs = 0;

  account(email: string): Account {
    const account = this.accounts.get(email) ?? {
      email,
      userId: `${400_000_000_000 + this.accounts.size}`,
      sourceLimit: 300,
      token: secret(),
    };
    this.accounts.set(email, account);
    return account;
  }

  signIn(profile: string, accounts: (string | null)[]): SignIn {
    const signIn = { cookie: `g.a000${secret()}`, olderCookies: [], ...this.signIns.get(profile), accounts };
    this.signIns.set(profile, signIn);
    return signIn;
  }

  /** Cookies, CSRF tokens and the build label all change, as they do on Google's side. */
  rotate(): void {
    for (const account of this.accounts.values()) account.token = secret();
    for (const signIn of this.signIns.values()) {
      signIn.olderCookies.push(signIn.cookie);
      signIn.cookie = `g.a000${secret()}`;
    }
    this.buildLabel = `boq_labs-tailwind-frontend_20261021.${randomBytes(1)[0]}_p0`;
  }

  addNotebook(owner: string, title: string, extra: Partial<Notebook> = {}): Notebook {
    const notebook = {
      ...made(),
      title,
      members: [owner],
      isRecent: true,
      sources: [],
      notes: [],
      artifacts: [],
      runs: [],
      visibleChat: [],
      turns: [],
      conversationId: randomUUID(),
      ...extra,
    };
    this.notebooks.set(notebook.id, notebook);
    return notebook;
  }

  addSource(notebook: Notebook, title: string, text: string, extra: Partial<Source> = {}): Source {
    const source = { ...made(), title, text, type: 4, status: 2, revision: randomUUID(), ...extra };
    notebook.sources.push(source);
    return source;
  }

  addNote(notebook: Notebook, title: string, content: string, extra: Partial<Note> = {}): Note {
    const base = made();
    const note = { ...base, title, content, editedAt: base.createdAt, author: '499999999999', ...extra };
    notebook.notes.push(note);
    return note;
  }

  later(change: () => void): void {
    if (this.processingMs) setTimeout(change, this.processingMs).unref();
    else change();
  }
}
