import type { Command } from "./command.js";

const file = { type: "string", demandOption: true, describe: "A solution in any supported language" } as const;
const problem = {
  type: "string",
  alias: "p",
  describe: "A problem's id, or the path of anything that holds cases",
} as const;
const problems = { type: "string", array: true, describe: "Ids or paths (default: all)" } as const;
const namedProblem = { type: "string", demandOption: true, describe: "An id or a path" } as const;
const seed = { type: "string", describe: "Repeat an earlier search" } as const;
const json = { type: "boolean", describe: "Print one JSON document" } as const;
const watch = { type: "boolean", alias: "w", describe: "Run again whenever a file changes" } as const;
const cache = { type: "boolean", default: true, describe: "Reuse stored results; see --no-cache" } as const;
const redis = {
  type: "string",
  requiresArg: false,
  describe: "redis://host:port; with no value, TSJUDGE_REDIS_URL",
} as const;
const all = { type: "boolean", describe: "Go on after a failing case" } as const;

const statement = {
  type: "string",
  requiresArg: false,
  describe: "Take samples from this saved page or text, or from stdin",
} as const;
const template = { type: "string", describe: "A file that new solutions start as" } as const;

const RUNNING_FLAGS = {
  jobs: { type: "string", alias: "j", describe: "Programs to run at once (default: one per core)" },
  runner: { type: "string", choices: ["launcher", "portable"], describe: "How to run programs" },
  sandbox: { type: "boolean", default: true, describe: "Confine solutions; see --no-sandbox" },
  json,
} as const;

export const JUDGING_FLAGS = {
  "time-limit": { type: "string", alias: "t", describe: "CPU time per case, such as 1s or 500ms" },
  "memory-limit": { type: "string", alias: "m", describe: "Resident memory, in MiB" },
  "output-limit": { type: "string", describe: "Output, in MiB (default: 64)" },
  function: { type: "string", describe: "Call this function or class, with a case's lines as arguments" },
  compare: { type: "string", describe: "lines, tokens, exact, unordered or float:1e-6" },
  "input-file": { type: "string", describe: "Also serve each input under this file name" },
  "output-file": { type: "string", describe: "Read the output from this file, not from stdout" },
  "allow-stdio": { type: "boolean", describe: "Judge stdout if the output file is not written" },
  "samples-only": { type: "boolean", describe: "Use only the sample cases" },
  profile: { type: "string", choices: ["boj"], describe: "Another judge's allowances and flags" },
  typecheck: { type: "boolean", describe: "Make type errors in TypeScript CE" },
  sanitize: { type: "boolean", describe: "Check C and C++ for memory errors and undefined behaviour" },
  "node-stack": { type: "boolean", describe: "Give JavaScript only Node's default stack, as some judges do" },
  "online-judge": { type: "boolean", describe: "Define ONLINE_JUDGE, as by default; see --no-online-judge" },
  language: { type: "string", describe: "For an extension that several share, such as pypy for .py" },
  ...RUNNING_FLAGS,
} as const;

export const SEARCH_FLAGS = {
  problem,
  against: { type: "string", describe: "The solution to trust (default: brute force and reference)" },
  save: { type: "boolean", describe: "Keep the counterexample in cases/, as by default; see --no-save" },
  "shrink-time": { type: "string", describe: "The shrinker's budget (default: 20s)" },
  warm: { type: "boolean", default: true, describe: "Use the warm engine; see --no-warm" },
  ...JUDGING_FLAGS,
} as const;

export const COMMANDS = {
  run: {
    usage: "run <file>",
    summary: "Judge one solution",
    positionals: { file: { ...file, describe: "A solution in any supported language, or a folder that holds one" } },
    flags: {
      problem,
      all,
      watch,
      case: { type: "string", describe: "Judge only the case of this name" },
      input: { type: "string", describe: "Only run it on this file, or on stdin with -, and print its output" },
      inspect: { type: "string", requiresArg: false, describe: "Wait for a debugger, on this port or on 9229" },
      ...JUDGING_FLAGS,
    },
    examples: [
      ["run solutions/ants/reference.ts", "The problem follows from the path"],
      ["run a.cpp -p ./cases -t 1s", "A plain folder of cases"],
      ["run a.ts --input my.txt", "No answer and no problem needed"],
    ],
  },
  test: {
    usage: "test [filter..]",
    summary: "Check every solution against its @expect",
    positionals: { filter: { type: "string", array: true, describe: "A problem's id, a path, or a part of one" } },
    flags: {
      problem,
      all,
      watch,
      tag: { type: "string", array: true, describe: "Only problems with this tag" },
      cache,
      junit: { type: "string", describe: "Also write a JUnit XML report to this file" },
      "fail-on-skip": { type: "boolean", describe: "Fail where a solution is skipped or untested" },
      verbose: { type: "boolean", describe: "Show a row for each solution, however many there are" },
      ...JUDGING_FLAGS,
    },
    examples: [
      ["test", "The whole workspace, or all below this folder"],
      ["test ants --watch", "One problem's solutions, after every save"],
      ["test --junit report.xml --fail-on-skip", "In CI"],
    ],
  },
  stress: {
    usage: "stress <file>",
    summary: "Find the smallest input that a solution fails on",
    positionals: { file },
    flags: {
      gen: { type: "string", describe: "A generator, given a seed as its first argument" },
      time: { type: "string", describe: "How long to search (default: 10s)" },
      rounds: { type: "string", describe: "How many inputs to try" },
      seed,
      "max-size": { type: "string", describe: "Keep inputs to about this many elements" },
      guide: { type: "boolean", default: true, describe: "Steer the rounds by what earlier ones did; see --no-guide" },
      ...SEARCH_FLAGS,
    },
    examples: [
      ["stress solutions/ants/string-sort.ts", "Inputs from the problem's format.ts"],
      ["stress a.ts --against b.ts --gen g.ts", "In any folder"],
    ],
  },
  shrink: {
    usage: "shrink <file> <input>",
    summary: "Reduce an input that a solution fails on",
    positionals: { file, input: { type: "string", demandOption: true, describe: "The failing input" } },
    flags: SEARCH_FLAGS,
    examples: [["shrink solutions/ants/pass-through.ts big.in", "Save the smallest form of big.in"]],
  },
  slowest: {
    usage: "slowest <file>",
    summary: "Find the slowest valid input, and how time grows",
    positionals: { file },
    flags: {
      problem,
      time: { type: "string", describe: "How long to search (default: 10s)" },
      seed,
      save: { type: "boolean", default: true, describe: "Keep the input in the problem's folder; see --no-save" },
      ...JUDGING_FLAGS,
    },
    examples: [["slowest solutions/ants/reference.ts", "Inputs from the problem's format.ts"]],
  },
  grade: {
    usage: "grade <submissions>",
    summary: "Turn a class's submissions into a gradebook",
    positionals: { submissions: { type: "string", demandOption: true, describe: "A folder or a zip" } },
    flags: {
      problem: { ...problem, array: true, describe: "An id or a path; repeat it for several problems" },
      out: { type: "string", alias: "o", describe: "The folder for the results (default: results)" },
      redis,
      "dry-run": { type: "boolean", describe: "Only show who handed in what" },
      roster: { type: "string", describe: "The course's sheet of students, to fill in as upload.csv" },
      column: { type: "string", describe: "This assignment's column in that sheet" },
      adjust: { type: "string", describe: "A CSV file of your decisions: scores, late days, files, comments" },
      late: { type: "string", describe: "A late penalty, such as 10%/day or 20%" },
      due: { type: "string", describe: "The deadline, where the course gives only times" },
      only: { type: "string", array: true, describe: "Grade this student again, into the gradebook in --out" },
      counterexamples: {
        type: "string",
        requiresArg: false,
        describe: "Find each failing student a small failing input, searching this long (default: 3s)",
      },
      reveal: { type: "boolean", describe: "Show students the secret cases that they failed" },
      starter: { type: "string", array: true, describe: "Code that students were given, which is no sign of copying" },
      similar: { type: "boolean", default: true, describe: "Look for similar submissions; see --no-similar" },
      gradescope: { type: "string", describe: "Grade one submission into this results.json" },
      visibility: {
        type: "string",
        choices: ["visible", "hidden", "after_due_date", "after_published"],
        describe: "When Gradescope shows the secret cases",
      },
      cache,
      ...JUDGING_FLAGS,
    },
    examples: [
      ["grade class.zip -p acm-hotel --out results", "As downloaded from Moodle or Canvas"],
      ["grade class.zip -p ants --roster sheet.csv", "Also write upload.csv and feedback.zip"],
      ["grade exam/ -p ants -p acm-hotel", "A column for each, and a total"],
    ],
  },
  worker: {
    usage: "worker",
    summary: "Judge for a grade command elsewhere",
    positionals: {},
    flags: {
      redis,
      name: { type: "string", describe: "Recorded with each result (default: host and process id)" },
      lock: { type: "string", describe: "Silence after which its jobs go to others (default: 10s)" },
      ...RUNNING_FLAGS,
    },
    examples: [["worker --redis redis://queue:6379", "One job per core, until SIGTERM"]],
  },
  audit: {
    usage: "audit <problem>",
    summary: "Find wrong solutions that the tests would accept",
    positionals: { problem: namedProblem },
    flags: {
      fix: { type: "boolean", describe: "Save cases that reject them" },
      time: { type: "string", describe: "How long it may take (default: 2m)" },
      seed,
      gen: { type: "string", describe: "A generator, for a problem without a format" },
      ...JUDGING_FLAGS,
    },
    examples: [
      ["audit ants", "Mutants, bounds, duplicates and the time limit"],
      ["audit acm-hotel --samples-only --fix", "Build cases up from the samples"],
    ],
  },
  gen: {
    usage: "gen [problems..]",
    summary: "Write the tests that a format.ts plans",
    positionals: { problems },
    flags: {
      problem,
      check: { type: "boolean", describe: "Write nothing; fail if the tests are out of date" },
      upgrade: { type: "boolean", describe: "Move older tests to the latest plan of default cases" },
      private: { type: "boolean", describe: "Give the problem a secret seed, so that nobody else can make its cases" },
      ...RUNNING_FLAGS,
    },
    examples: [
      ["gen ants", "One problem"],
      ["gen --check", "In CI"],
      ["gen ants --upgrade", "Add the newer default cases"],
    ],
  },
  draft: {
    usage: "draft <path>",
    summary: "Guess a format.ts from samples and a statement",
    positionals: {
      path: {
        type: "string",
        demandOption: true,
        describe: "A problem, a folder, a solution, an input or a statement",
      },
    },
    flags: {
      print: { type: "boolean", describe: "Print it, and write nothing" },
      function: JUDGING_FLAGS.function,
      json,
    },
    examples: [
      ["draft abc300_c", "Write abc300_c/format.ts"],
      ["draft page.html --print", "From a saved page"],
    ],
  },
  validate: {
    usage: "validate [problems..]",
    summary: "Check every input against its format.ts",
    positionals: { problems },
    flags: { problem, "samples-only": JUDGING_FLAGS["samples-only"], ...RUNNING_FLAGS },
    examples: [["validate acm-hotel", "Samples, your own cases and the tests"]],
  },
  init: {
    usage: "init [folder]",
    summary: "Make a workspace",
    positionals: { folder: { type: "string", describe: "Default: the current one" } },
    flags: { json },
    examples: [["init contest", "Make contest/ with problems/, solutions/ and cases/"]],
  },
  new: {
    usage: "new <id>",
    summary: "Add a working problem to edit",
    positionals: { id: { type: "string", demandOption: true, describe: "The name of its folder" } },
    flags: {
      function: {
        type: "string",
        requiresArg: false,
        describe: "Solutions define a function, of this name or one made from the id",
      },
      statement,
      template,
      ...RUNNING_FLAGS,
    },
    examples: [
      ["new two-sum", "A statement, a format, a sample, two solutions and tests"],
      ["new two-sum --function", "The same for solutions that define twoSum"],
      ["new a-plus-b --statement page.html", "The title, limits and samples of a saved page"],
    ],
  },
  add: {
    usage: "add <problem> [input]",
    summary: "Add a case of your own",
    positionals: {
      problem: { ...namedProblem, describe: "An id, a folder or a solution" },
      input: { type: "string", describe: "A file (default: stdin)" },
    },
    flags: {
      answer: { type: "string", describe: "A file with the answer (default: ask the reference)" },
      name: { type: "string", describe: "The case's name" },
      statement,
      ...RUNNING_FLAGS,
    },
    examples: [
      ["add ants my.in --name crowded", "The reference gives the answer"],
      ["add ants --answer my.ans", "Type the input"],
      ["add main.ts --statement", "Paste the problem's page, for its samples"],
    ],
  },
  record: {
    usage: "record <paths..>",
    summary: "Keep right solutions' outputs as answers",
    positionals: {
      paths: { type: "string", array: true, demandOption: true, describe: "Solutions, or folders of them" },
    },
    flags: {
      count: { type: "string", describe: "Inputs to make where there are none (default: 10)" },
      update: { type: "boolean", describe: "Replace the answers that were recorded before" },
      ...JUDGING_FLAGS,
    },
    examples: [["record .", "Guard every solution below this folder"]],
  },
  bundle: {
    usage: "bundle <file>",
    summary: "Print one file to submit",
    positionals: { file: { ...file, describe: "A solution in TypeScript, JavaScript, C or C++" } },
    flags: {
      problem,
      check: { type: "boolean", default: true, describe: "Judge it on the samples first; see --no-check" },
      ...JUDGING_FLAGS,
    },
    examples: [["bundle main.ts > submit.ts", "With the library code that it uses"]],
  },
  import: {
    usage: "import <source>",
    summary: "Copy a problem from another tool into the workspace",
    positionals: {
      source: { type: "string", demandOption: true, describe: "A package, a zip, a folder of cases or a .prob file" },
    },
    flags: { id: { type: "string", describe: "Its id here (default: its own name)" }, json },
    examples: [["import hello.zip", "An ICPC or Polygon package"]],
  },
  export: {
    usage: "export <problem>",
    summary: "Pack a problem for another judge, or for students",
    positionals: { problem: namedProblem },
    flags: {
      as: {
        type: "string",
        choices: ["icpc", "handout"],
        demandOption: true,
        describe: "A package for DOMjudge or Kattis, or a handout",
      },
      out: { type: "string", alias: "o", describe: "The zip to write (default: ID.zip or ID-handout.zip)" },
      format: { type: "string", choices: ["legacy", "2025-09"], describe: "The package's version (default: legacy)" },
      "time-limit": JUDGING_FLAGS["time-limit"],
      "memory-limit": JUDGING_FLAGS["memory-limit"],
      ...RUNNING_FLAGS,
    },
    examples: [
      ["export ants --as icpc --out ants.zip", "With its cases, validators and solutions"],
      ["export ants --as handout", "The statement, the samples and code to start from"],
    ],
  },
  listen: {
    usage: "listen",
    summary: "Take problems from the Competitive Companion extension",
    positionals: {},
    flags: { port: { type: "string", describe: "Default: the first free one of the extension's" }, template },
    examples: [["listen", "Until Ctrl-C"]],
  },
  doctor: {
    usage: "doctor",
    summary: "Show what this machine can compile and enforce",
    positionals: {},
    flags: RUNNING_FLAGS,
    examples: [["doctor", "Try every toolchain"]],
  },
} satisfies Record<string, Command>;

export type Commands = typeof COMMANDS;
