import yargs from "yargs/yargs";
import { InputError } from "../support/errors.js";
import { VERSION } from "../support/installation.js";
import { didYouMean } from "../support/suggest.js";
import { type Command, describeCommand } from "./command.js";
import { COMMANDS, type Commands } from "./commands.js";
import { COMPLETION, overview } from "./overview.js";

/** Thrown to leave yargs early. If a handler returned, yargs would go on to lay out the help text, which is slow. */
class ParsedCommand {
  constructor(
    readonly name: keyof Commands,
    readonly args: object,
  ) {}
}

/** The command called, or nothing if yargs has answered by itself, as for --help. */
export async function parseArguments(argv: string[]): Promise<ParsedCommand | undefined> {
  const isOverview = argv.length === 0 || /^(-h|--help|help)$/.test(argv[0]!);
  const parser = yargs(argv.length > 0 ? argv : ["--help"])
    .scriptName("tsjudge")
    .usage(
      `tsjudge <command>\n\nAn online judge on your own machine, made for TypeScript.\n\n${isOverview ? overview() : ""}`,
    )
    .epilogue('"tsjudge <command> --help" gives its flags and examples.')
    .detectLocale(false)
    .completion("completion", isOverview ? false : COMPLETION)
    .version(VERSION)
    .alias("help", "h")
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "greedy-arrays": false,
      "parse-positional-numbers": false,
    })
    .wrap(isOverview ? null : Math.min(100, process.stdout.columns || 100))
    .strict()
    .demandCommand(1, "Name a command")
    .exitProcess(false)
    .fail((message) => {
      throw new InputError(explain(message, argv[0] ?? ""));
    });
  // Only completion needs them all.
  const commands = Object.entries<Command>(COMMANDS).filter(
    ([name]) => name === argv[0] || !Object.hasOwn(COMMANDS, argv[0] ?? ""),
  );
  for (const [name, command] of commands) {
    parser.command(
      command.usage,
      (isOverview ? false : command.summary) as string,
      (inner) => describeCommand(inner.usage(`tsjudge ${command.usage}\n\n${command.summary}.`), command),
      (args) => {
        throw new ParsedCommand(name as keyof Commands, args);
      },
    );
  }
  try {
    await parser.parseAsync();
    return undefined;
  } catch (error) {
    if (error instanceof ParsedCommand) return error;
    throw error;
  }
}

function explain(message: string, first: string): string {
  const command: Command | undefined = Object.hasOwn(COMMANDS, first) ? COMMANDS[first as keyof Commands] : undefined;
  if (!command) {
    const fault = first.startsWith("-") ? "Name a command first." : `There is no command "${first}".`;
    return fault + (didYouMean(first, Object.keys(COMMANDS)) || ' See "tsjudge --help".');
  }
  const help = `See "tsjudge ${first} --help".`;
  if (message.startsWith("Not enough non-option")) return `An argument is missing: tsjudge ${command.usage}. ${help}`;
  const unknown = /^Unknown arguments?: ([^,]+)/.exec(message)?.[1];
  const flags = Object.keys(command.flags).map((flag) => `--${flag}`);
  const suggestion = unknown && didYouMean(`--${unknown}`, flags);
  return `${message.replace(/\s+/g, " ").trim()}.${suggestion || ` ${help}`}`;
}
