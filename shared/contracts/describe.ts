import * as z from 'zod';
import { bareType } from './arguments.ts';
import type { Contract } from './contract.ts';

export interface Argument {
  name: string;
  type: 'string' | 'integer' | 'boolean' | 'array';
  required: boolean;
  enum?: string[];
  default?: unknown;
  description?: string;
}

function typeOf(bare: z.core.$ZodType): Argument['type'] {
  const { type } = bare._zod.def;
  if (type === 'number') return 'integer';
  return type === 'boolean' || type === 'array' ? type : 'string';
}

/** A tool's arguments as the tool list, the CLI and the reference show them. All are flat, and lists hold strings. */
export function argumentsOf({ input }: Contract): Argument[] {
  return Object.entries<z.ZodType>(input.shape).map(([name, schema]) => {
    const bare = bareType(schema);
    return {
      name,
      type: typeOf(bare),
      required: bare === schema,
      enum: bare instanceof z.ZodEnum ? bare.options.map(String) : undefined,
      default: schema instanceof z.ZodDefault ? schema.def.defaultValue : undefined,
      description: schema.description,
    };
  });
}
