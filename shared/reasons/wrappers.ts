/** What can be added around another error. Each is given that error's sentence for the same audience. */
export const WRAPPERS = {
  all_failed: (inner: string, { count }: { count: number }) => `All ${count} items failed. The first: ${inner}`,
  failed_rows_left: (inner: string, { ids }: { ids: string[] }) =>
    `${inner} Its failed row is still in the notebook: ${ids.join(', ')}.`,
  replay_unchecked: (inner: string, _: Record<never, never>) =>
    `That write was made earlier, and whether it still stands could not be checked. ${inner}`,
  created_only: (inner: string, _: Record<never, never>) =>
    `The notebook was created, and is not allowed yet. ${inner}`,
  quota_returns: (inner: string, { resets_at }: { resets_at: string }) => `${inner} It returns at ${resets_at}.`,
};
export type Wrapper = keyof typeof WRAPPERS;
