import * as v from "valibot";
import { KINDS, type Language } from "../build/language.js";
import { PROTOCOLS } from "./types.js";

const described = <T extends v.GenericSchema>(
  schema: T,
  text: string,
): v.OptionalSchema<v.GenericSchema<unknown, v.InferOutput<T>>, undefined> =>
  v.optional(v.pipe(schema, v.description(text)) as v.GenericSchema<unknown, v.InferOutput<T>>);

const textOrNumber = v.union([v.string(), v.number()]);
const words = v.array(v.string());
const positive = v.pipe(v.number(), v.gtValue(0, "It must be above 0."));
const notNegative = v.pipe(v.number(), v.minValue(0, "It cannot be negative."));
export const fileName = v.pipe(
  v.string(),
  v.regex(/^(?!.*\.\.)[^\\/:][^:]*$/, 'Give a name inside the run\'s folder, such as "input.txt".'),
);

const header = {
  $schema: described(v.string(), "For editors."),
  version: described(
    v.picklist([1, "1"], "This tsjudge reads version 1. Upgrade it to open a newer file."),
    "The version of this file's format.",
  ),
};

export const functionName = v.pipe(
  v.string(),
  v.regex(/^[^\s\d!-#%-/:-@[-^`{-~][^\s!-#%-/:-@[-^`{-~]*$/, 'Give just the name, such as "twoSum".'),
);

const calledFunction = v.strictObject({
  name: functionName,
  parameters: described(
    v.record(v.string(), v.string()),
    'The type of each, in order, as in { "root": "TreeNode", "k": "number" }. Default: what the sources say.',
  ),
  returns: described(v.string(), 'Its type, such as "ListNode" or "void". Default: what the sources say.'),
  inPlace: described(
    v.union([v.boolean(), v.string()]),
    "The result is the first argument, or the one of this name, after the call.",
  ),
});

const scoring = v.picklist(["all", "sum", "min"]);

const judging = v.strictObject({
  file: v.string(),
  protocol: described(
    v.picklist(PROTOCOLS),
    "Default: tsjudge for TypeScript and JavaScript, testlib for a file that includes it.",
  ),
  args: described(words, "For an ICPC validator."),
});

const group = v.strictObject({
  name: v.string(),
  points: notNegative,
  scoring: described(scoring, "all or nothing, the sum of equal shares, or the least credit of any case."),
  dependsOn: described(words, "Earlier groups that must pass for this one to score."),
  cases: described(words, "Patterns of case names. Default: tests/<name>/, and for the last group all that is left."),
});

export const problemSchema = v.strictObject({
  ...header,
  title: described(v.string(), "Default: the folder's name."),
  source: described(v.string(), "Where the problem comes from."),
  url: described(v.string(), "The address of the original."),
  difficulty: described(v.string(), "Free text."),
  tags: described(words, "Topics, for filtering."),
  timeLimit: described(textOrNumber, 'CPU time per case, such as "2s" or "500ms". Default: 2s.'),
  memoryLimit: described(textOrNumber, "Resident memory in MiB. Default: 256."),
  outputLimit: described(textOrNumber, "Output in MiB. Default: 64."),
  compare: described(
    v.string(),
    "lines (the default), tokens, exact, unordered, unordered:deep, float:1e-6, or a stock checker of testlib such as rcmp6.",
  ),
  reference: described(
    v.string(),
    "The solution that gives the answers: a file in solutions/<id>/. Default: reference.*",
  ),
  brute: described(v.string(), "A slow but plainly right solution, for small inputs. Default: brute.*"),
  function: described(
    v.union([functionName, calledFunction]),
    "The function or class that solutions define. Each line of a case is then one argument, in JSON.",
  ),
  driver: described(
    v.union([v.string(), words]),
    "A main program that is built together with each solution, or a list: one for each language, and their other files.",
  ),
  inputFile: described(fileName, "A name under which solutions also find the input."),
  outputFile: described(fileName, "The file that solutions write, in place of stdout."),
  allowStdio: described(v.boolean(), "A solution that writes no outputFile is judged by its stdout."),
  checker: described(judging, "Default: checker.ts, if there is one."),
  interactor: described(judging, "Default: interactor.ts, if there is one."),
  interactive: described(v.boolean(), "Refuse to judge without an interactor."),
  seed: described(
    v.string(),
    'A secret that makes the generated cases this problem\'s own. "tsjudge gen --private" adds one.',
  ),
  points: described(notNegative, "What the problem is worth, where it has no groups. Default: 100."),
  scoring: described(scoring, "How cases make a score. Default: sum without groups, all within one."),
  groups: described(v.array(group), "Subtasks, in order."),
});

const pattern = v.pipe(v.string(), v.check(isPattern, "It must be a regular expression."));

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const languageSchema = v.strictObject({
  name: described(v.string(), "For messages."),
  extensions: described(words, 'Such as [".rb"].'),
  tool: described(words, "Commands to look for on PATH. The first one found is {tool}."),
  orElse: described(v.string(), "The language to use instead where the tool is not installed."),
  probe: described(words, 'Arguments that make the tool print its version. Default: ["--version"].'),
  locate: described(pattern, "A pattern for what the probe prints. Each named group becomes a placeholder."),
  compile: described(words, "The compiler's command line."),
  optionalFlags: described(words, "Added to it where the linker has what they need."),
  judgeFlags: described(words, "Added to it to define ONLINE_JUDGE."),
  judgeRunFlags: described(words, 'Put after the first word of "run" to define ONLINE_JUDGE.'),
  sanitizeFlags: described(words, "Added to the compiler's command line under --sanitize."),
  run: described(words, "The program's command line."),
  quickRun: described(words, "A command line that starts sooner, for runs that need little memory."),
  outOfMemory: described(pattern, "A pattern for what the runtime writes to stderr when it runs out of memory."),
  writesMark: described(v.boolean(), "Drop a byte-order mark from the start of an output."),
  example: described(v.string(), "An empty program, which tells a broken toolchain from a broken solution."),
  kind: described(v.picklist(KINDS), "Built-in handling of sources."),
  env: described(v.record(v.string(), v.string()), "Variables for the program."),
  compileEnv: described(v.record(v.string(), v.string()), "Variables for the compiler."),
  reads: described(words, "Files and folders that the runtime needs, besides the system's libraries."),
  timeFactor: described(positive, "Multiplies the time limit."),
  extraTimeMs: described(notNegative, "Is then added to it."),
  memoryFactor: described(positive, "Multiplies the memory limit."),
  extraMemoryMiB: described(notNegative, "Is then added to it."),
} satisfies Record<keyof Language, unknown>);

export const workspaceSchema = v.strictObject({
  ...header,
  profile: described(v.picklist(["boj"]), "Another judge's allowances and flags, as with --profile."),
  onlineJudge: described(v.boolean(), "Define ONLINE_JUDGE for solutions. Default: true."),
  compileTimeLimit: described(textOrNumber, "CPU time for a compiler. Default: 60s."),
  compileMemoryLimit: described(textOrNumber, "Memory for a compiler, in MiB. Default: 2048."),
  languages: described(
    v.record(v.string(), languageSchema),
    "Rows to add to the language table, or changes to its rows.",
  ),
});

export type ProblemSettings = v.InferOutput<typeof problemSchema>;
