const MiB = 1024 * 1024;

/** Each of these is explained in docs/limits.md. */
export const LIMITS = {
  frameBytes: 32 * MiB,
  replyBytes: 64 * MiB,
  answerStreamBytes: 1024 * MiB,
  documentDepth: 16,
  mindMapDepth: 64,
  settingsFileBytes: 2 * MiB,
  settingsDepth: 64,
  keptResults: 1000,
  keptAnswers: 500,
  activityDays: 30,
  activityRecords: 100_000,
  undoBytes: 256 * MiB,
  pageBytes: 7000,
  excerptChars: 12_000,
  questionChars: 10_000,
  textChars: 8_000_000,
  sourceWords: 500_000,
  noteChars: 1_000_000,
  urlsPerAdd: 600,
  fileBytes: 200 * MiB,
  textFileBytes: 16 * MiB,
  downloadBytes: 4096 * MiB,
  runningCalls: 256,
  pendingApprovals: 5,
  lentAtOnce: 10,
  conversations: 1000,
  historyExchanges: 5,
  historyChars: 20_000,
  httpBodyBytes: 16 * MiB,
  httpBodyTokens: 100_000,
  httpSessions: 500,
  httpDownloads: 100,
  syncFiles: 100_000,
  syncDepth: 64,
} as const;

/** The size and number of file chunks in flight that carried the most over native messaging. */
export const CHUNK_BYTES = 512 * 1024;
export const CHUNKS_IN_FLIGHT = 4;
