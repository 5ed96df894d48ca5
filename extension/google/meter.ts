import { type Call, CLIENT, CTX } from './batchexecute.ts';
import { at, isoTime, listAt, named, numberAt, required, timeAt } from './slots.ts';

export function decodeLimits(row: unknown) {
  return { notebooks: numberAt(row, 1), sources_per_notebook: numberAt(row, 2), words_per_source: numberAt(row, 3) };
}
export type AccountLimits = ReturnType<typeof decodeLimits>;

export const getAccountLimits: Call<AccountLimits> = {
  id: 'ZwVcOc',
  writes: false,
  params: [null, CLIENT],
  decode(result) {
    required("the account's settings", listAt("the account's settings", result, 0).length || undefined);
    return decodeLimits(at(result, 0, 1));
  },
};

// biome-ignore format: a table
const ACTIONS = {
  1: 'audio', 2: 'video', 3: 'cinematic_video', 4: 'short_video', 5: 'infographic', 6: 'slides', 7: 'report',
  8: 'data_table', 9: 'flashcards', 10: 'quiz', 11: 'mind_map', 15: 'deep_research', 17: 'fast_research', 18: 'chat',
  21: 'source_guide', 22: 'suggestions',
};

function decodeMeter(result: unknown[]) {
  if (at(result, 0) === undefined || required('the state of the meter', numberAt(result, 0)) !== 1) return undefined;
  return {
    windows: listAt("the meter's windows", result, 1).map((window) => ({
      window: named({ 1: 'five_hours', 2: 'week' }, numberAt(window, 4)),
      percent_used: numberAt(window, 6) ?? 0,
      percent_left: numberAt(window, 7) ?? 0,
      resets_at: isoTime(timeAt(window, 5)),
    })),
    blocked: listAt("the meter's blocked actions", result, 2).map((action) => named(ACTIONS, Number(action))),
  };
}

/** Gives nothing for an account that is not metered. */
export const getMeter: Call<ReturnType<typeof decodeMeter>> = {
  id: 'EylDcb',
  writes: false,
  params: [CTX],
  decode: decodeMeter,
};
