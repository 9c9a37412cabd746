import type { InferredOptionTypes } from "yargs";
import type { CommonOptions } from "../session/options.js";
import { InputError } from "../support/errors.js";
import { parseDuration, parseMebibytes } from "../support/units.js";
import type { Context } from "./command.js";
import { JUDGING_FLAGS } from "./commands.js";

type JudgingArguments = Partial<InferredOptionTypes<typeof JUDGING_FLAGS>>;

export function optional<T>(
  text: string | undefined,
  flag: string,
  parse: (text: string, what: string) => T,
): T | undefined {
  return text === undefined ? undefined : parse(text, flag);
}

export function parseCount(text: string, what: string): number {
  const count = /^\d[\d_]*(e\d+)?$/.test(text) ? Number(text.replaceAll("_", "")) : Number.NaN;
  if (Number.isSafeInteger(count)) return count;
  throw new InputError(`${what} is "${text}". Give a whole number.`);
}

/** The shared flags, as the library takes them. */
export function commonOptions(args: JudgingArguments, { screen, signal }: Context): CommonOptions {
  return {
    timeLimitMs: optional(args["time-limit"], "--time-limit", parseDuration),
    memoryLimitMiB: optional(args["memory-limit"], "--memory-limit", parseMebibytes),
    outputLimitMiB: optional(args["output-limit"], "--output-limit", parseMebibytes),
    jobs: optional(args.jobs, "--jobs", parseCount),
    compare: args.compare,
    function: args.function,
    inputFile: args["input-file"],
    outputFile: args["output-file"],
    allowStdio: args["allow-stdio"],
    samplesOnly: args["samples-only"],
    profile: args.profile,
    typecheck: args.typecheck,
    sanitize: args.sanitize,
    nodeStack: args["node-stack"],
    onlineJudge: args["online-judge"],
    language: args.language,
    runner: args.runner,
    sandbox: args.sandbox,
    signal,
    onNotice: (message) => screen.notice(message),
  };
}

/** The flags given that bear on a verdict, for a command that the user is told to run next. */
export function flagsToRepeat(args: JudgingArguments & { problem?: string }): string[] {
  const { jobs: _jobs, json: _json, sandbox: _sandbox, ...repeated } = JUDGING_FLAGS;
  const names = ["problem", ...Object.keys(repeated)] as ("problem" | keyof typeof repeated)[];
  const given = names.flatMap((name) => {
    const value = args[name];
    if (!value) return value === false ? [`--no-${name}`] : [];
    return value === true ? [`--${name}`] : [`--${name}`, value];
  });
  return args.sandbox === false ? [...given, "--no-sandbox"] : given;
}
