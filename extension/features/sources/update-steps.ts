import { type ErrorCode, errorBody, hasCode } from '../../../shared/errors.ts';
import type { Place } from '../../journal/kind.ts';
import type { Outcome } from '../../journal/outcome.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { writerUnder } from './further-write.ts';

function keyOfPart(key: string, part: string): string {
  return `${key} (${part})`;
}

/** Whether an update under this key has got as far as a further part. */
export async function wasTried(
  place: Pick<Place, 'account' | 'notebookId'>,
  key: string,
  part: string,
): Promise<boolean> {
  return (await (await openJournal()).earlier(place, keyOfPart(key, part))).length > 0;
}

/** The writes of one update, in order. Once one has landed, an error would deny that, so a later failure is listed. */
export class UpdateSteps {
  readonly failed: { item: string; code: ErrorCode; message: string }[] = [];
  report: Outcome['report'] | undefined;

  constructor(
    readonly key: string,
    private readonly context: NotebookContext,
  ) {}

  async first<Done extends Outcome>(run: (write: NotebookContext['write']) => Promise<Done>): Promise<Done> {
    const outcome = await run(this.context.write);
    this.report = outcome.report;
    return outcome;
  }

  async next<Done extends Outcome>(
    part: string,
    run: (write: NotebookContext['write']) => Promise<Done>,
  ): Promise<Done | undefined> {
    if (!this.report) return this.first(run);
    try {
      const outcome = await run(writerUnder('update_source', keyOfPart(this.key, part), this.context));
      if (!outcome.report.replayed) this.report = { ...this.report, replayed: undefined, confirmed_at: undefined };
      return outcome;
    } catch (error) {
      if (hasCode(error, 'MUTATION_UNKNOWN', 'REQUEST_KEY_CONFLICT')) throw error;
      const { retryable, ...body } = errorBody(error);
      this.failed.push({ ...body, item: part });
      return undefined;
    }
  }
}
