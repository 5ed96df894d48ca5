/** A new worker cannot know what the last one changed. */
const startedAt = Date.now();
const changedAt = new Map<string, number>();

export function noteSourcesChanged(notebookId: string): void {
  changedAt.set(notebookId, Date.now());
}

/** An answer that was asked for before this time is out of date. */
export function sourcesChangedAt(notebookId: string): number {
  return changedAt.get(notebookId) ?? startedAt;
}
