/** Each word with its code. The first is the default. */
type Words = Record<string, number>;
type Path = number[];

export type StudioValues = Record<string, string | number | unknown[] | null>;

export interface StudioKind {
  type: number;
  /** Where a request holds the options, and a row echoes them. */
  at: Path;
  /** Each value's place below `at`. `variant` tells kinds of one type apart. */
  slots: Record<string, Path>;
  options: Record<string, Words>;
  /** What the words alone do not settle. An undefined value leaves its slot off. */
  complete?(values: StudioValues): Partial<StudioValues>;
  /** Where the web app sends other codes than the words have. Those identify a request in the journal, so they stay. */
  asSent?(values: Partial<StudioValues>): Partial<StudioValues>;
  /** Why the web app does not offer these values together. */
  objection?(values: Partial<StudioValues>): string | undefined;
  /** What a finished row holds, and for each file type where. The first type is the default. */
  holds: 'media' | 'markdown' | 'table' | 'quiz' | 'cards' | 'tree' | 'document';
  files: Record<string, Path>;
  /** Media that comes with its words, which are its `md` file. */
  transcript?: 'deck' | 'picture';
}

const REPORTS = [
  [
    'Briefing Doc',
    'Key points and quotations',
    'Write a briefing on the main themes of the sources. Open with a summary, then give the findings with supporting quotations.',
  ],
  [
    'Study Guide',
    'Questions, answers and a glossary',
    'Write a study guide to the sources, with short-answer questions, their answers, essay topics and a glossary.',
  ],
  [
    'Blog Post',
    'The main insights as an article',
    'Write an engaging blog post for a general reader on the most interesting insights of the sources.',
  ],
  ['Custom Report', 'A report to order', ''],
];
const QUESTIONS = { quantity: { standard: 2, fewer: 1, more: 3 }, difficulty: { medium: 2, easy: 1, hard: 3 } };
const [CINEMATIC, SHORT] = [3, 4];
const [DEEP_DIVE, BRIEF, LONG_AUDIO] = [1, 2, 3];
const [DEFAULT_DECK, MEDIUM_DECK] = [1, 3];

// biome-ignore format: a table
const TABLE = {
  audio: {
    type: 1, at: [6, 1], slots: { prompt: [0], length: [1], sources: [3], language: [4], format: [6] },
    options: { format: { deep_dive: DEEP_DIVE, brief: BRIEF, critique: 3, debate: 4 }, length: { default: 2, short: 1, long: LONG_AUDIO } },
    asSent: ({ format }) => (format === BRIEF ? { length: null } : {}),
    objection: ({ format, length }) => (length === LONG_AUDIO && format !== DEEP_DIVE ? 'Only a deep_dive can be long' : undefined),
    holds: 'media', files: { m4a: [6, 3] },
  },
  video: {
    type: 3, at: [8, 2], slots: { sources: [0], language: [1], prompt: [2], format: [4], style: [5], shortMark: [7] },
    options: {
      format: { explainer: 1, brief: 2, cinematic: CINEMATIC, short: SHORT },
      style: { auto: 1, classic: 2, whiteboard: 3, heritage: 4, paper_craft: 5, watercolor: 6, anime: 7, retro_print: 8, kawaii: 9 },
    },
    complete({ format }) {
      if (format === CINEMATIC) return { style: undefined, language: null };
      return format === SHORT ? { style: undefined } : {};
    },
    asSent: ({ format }) => (format === SHORT ? { shortMark: 1 } : {}),
    holds: 'media', files: { mp4: [8, 3] },
  },
  report: {
    type: 2, at: [7, 1], slots: { title: [0], description: [1], sources: [3], language: [4], prompt: [5] },
    options: { format: { briefing: 0, study_guide: 1, blog_post: 2, custom: 3 } },
    complete({ format, prompt }) {
      const [title, description, task] = REPORTS[Number(format)] ?? [];
      return { title, description, prompt: [task, prompt].filter(Boolean).join('\n\n') };
    },
    holds: 'markdown', files: { md: [7, 0] },
  },
  interactive_report: {
    type: 11, at: [34, 1], slots: { prompt: [0], language: [1] },
    options: {},
    holds: 'document', files: { md: [34, 0, 0, 0] },
  },
  quiz: {
    type: 4, at: [9, 1], slots: { variant: [0], prompt: [2], language: [3], quantity: [7, 0], difficulty: [7, 1] },
    options: QUESTIONS, complete: () => ({ variant: 2 }),
    holds: 'quiz', files: { md: [9, 0], json: [9, 0] },
  },
  flashcards: {
    type: 4, at: [9, 1], slots: { variant: [0], prompt: [2], language: [3], quantity: [6, 0], difficulty: [6, 1], images: [6, 2] },
    options: { ...QUESTIONS, format: { standard: 0, text_only: 1 } },
    complete: ({ format }) => ({ variant: 1, images: format ? [1] : [], format: format || undefined }),
    holds: 'cards', files: { csv: [9, 0], md: [9, 0], json: [9, 0] },
  },
  mind_map: {
    type: 4, at: [9, 1], slots: { variant: [0], prompt: [2], language: [3] },
    options: {}, complete: () => ({ variant: 4 }),
    holds: 'tree', files: { json: [9, 3], md: [9, 3] },
  },
  infographic: {
    type: 7, at: [14, 0], slots: { prompt: [0], language: [1], orientation: [3], detail: [4], style: [5] },
    options: {
      orientation: { landscape: 1, portrait: 2, square: 3 },
      detail: { standard: 2, concise: 1, detailed: 3 },
      style: { auto: 1, sketch: 2, professional: 3, bento: 4, editorial: 5, instructional: 6, bricks: 7, clay: 8, anime: 9, kawaii: 10, scientific: 11, academic: 12 },
    },
    holds: 'media', files: { png: [14, 2, 0, 1, 0], md: [14, 2] }, transcript: 'picture',
  },
  slides: {
    type: 8, at: [16, 0], slots: { prompt: [0], language: [1], format: [2], length: [3] },
    options: { format: { detailed: 1, presenter: 2 }, length: { default: DEFAULT_DECK, short: 2, medium: MEDIUM_DECK, long: 4 } },
    asSent: ({ length }) => (length === DEFAULT_DECK ? { length: MEDIUM_DECK } : {}),
    holds: 'media', files: { pdf: [16, 3], pptx: [16, 4], md: [16, 2] }, transcript: 'deck',
  },
  data_table: {
    type: 9, at: [18, 1], slots: { prompt: [0], language: [1] },
    options: {},
    holds: 'table', files: { csv: [18, 0, 0, 0], md: [18, 0, 0, 0], json: [18, 0, 0, 0] },
  },
} satisfies Record<string, StudioKind>;

export type StudioKindName = keyof typeof TABLE;

/** The contracts take their words from here, and the extension its requests, its recognition of a row and its files. */
export const STUDIO_KINDS: Record<StudioKindName, StudioKind> = TABLE;
export const STUDIO_KIND_NAMES = Object.keys(TABLE) as StudioKindName[];

/** The chat makes files, such as spreadsheets. They cannot be ordered. */
export const LISTED_KIND_NAMES = [...STUDIO_KIND_NAMES, 'file' as const];
export type ListedKindName = (typeof LISTED_KIND_NAMES)[number];
