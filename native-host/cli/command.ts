export interface Flag {
  help: string;
  /** The placeholder of its value. A flag without one is a switch. */
  value?: string;
  /** The letter of its short form. */
  short?: string;
  multiple?: boolean;
  /** Its value when it is given without one. */
  whenBare?: string;
}
export type Flags = Record<string, Flag>;

export type Values<Table extends Flags> = {
  [Name in keyof Table]?: Table[Name] extends { multiple: true }
    ? string[]
    : Table[Name] extends { value: string }
      ? string
      : boolean;
};

export interface CommandSpec<Table extends Flags = Flags> {
  summary: string;
  /** Its positional argument, in commander's notation: `<path>`, `[file]`, `<question...>`. */
  words?: string;
  /** What completion offers for that argument. */
  choices?: string[];
  /** Each as it is typed after the program's name. */
  examples?: string[];
  flags: Table;
  subcommands?: Record<string, CommandSpec>;
  /** Checks or respells the arguments after the command's name, before they are parsed. */
  prepare?(args: string[]): string[];
  run?(values: Values<Table>, words: string[]): Promise<void>;
}

/** Types `run` by the flags. The default export of each file in `commands/` is a command of that file's name. */
export function defineCommand<const Table extends Flags>(spec: CommandSpec<Table>): CommandSpec {
  return spec as CommandSpec;
}
