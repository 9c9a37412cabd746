import type { Argv, InferredOptionTypes, Options } from "yargs";
import type { Screen } from "./screen.js";

export interface Context {
  screen: Screen;
  /** Aborted by Ctrl-C or SIGTERM. */
  signal: AbortSignal;
}

export type Flags = Record<string, Options>;

/** A command's help and flags. Its work is in a file of its own, which is loaded only when it is the one called. */
export interface Command<P extends Flags = Flags, F extends Flags = Flags> {
  usage: string;
  summary: string;
  positionals: P;
  flags: F;
  examples: [command: string, meaning: string][];
}

export type ArgumentsOf<C extends Command> = InferredOptionTypes<C["positionals"] & C["flags"]>;

/** Returns the exit status. */
export type Handler<C extends Command> = (args: ArgumentsOf<C>, context: Context) => Promise<number>;

export function describeCommand(parser: Argv, { positionals, flags, examples }: Command): Argv {
  for (const [name, options] of Object.entries(positionals)) parser.positional(name, options as never);
  for (const [name, options] of Object.entries(flags)) {
    // The last of a repeated flag wins, so that an npm script's can be overridden.
    const coerce = (value: unknown): unknown => (options.array ? value : [value].flat().at(-1));
    parser.option(name, options.type === "boolean" ? options : { requiresArg: true, ...options, coerce });
  }
  return parser.example(examples.map(([command, meaning]) => [`tsjudge ${command}`, meaning]));
}
