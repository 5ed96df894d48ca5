import * as z from 'zod';

export function action<Input extends z.ZodType, Result>(input: Input, run: (input: z.output<Input>) => Result) {
  return async (given: z.input<Input>): Promise<Awaited<Result>> => await run(input.parse(given));
}

export const noInput = z.null();
