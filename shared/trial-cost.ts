/** What `doctor --full` spends, as the terminal and the approval window say it. */
export function trialCost(withMedia: boolean): string {
  return `three questions, one set of flashcards${withMedia ? ', one short Audio Overview' : ''} and one fast web research`;
}
