// A pack for students: the statement, the samples, code to start from, and what `tsjudge run` needs to judge those.

import fs from "node:fs";
import path from "node:path";
import { inlineHeaders } from "../../build/bundle/headers.js";
import { bundleStandalone } from "../../build/bundle/standalone.js";
import { readSignatures } from "../../build/function/signatures.js";
import type { Signature } from "../../build/function/types.js";
import { findLanguage } from "../../build/languages.js";
import { describeComparison } from "../../compare/comparison.js";
import type { ReadyProblem } from "../../judge/io/io.js";
import { samplesOf } from "../../problem/cases.js";
import { starterFilesOf } from "../../problem/solutions.js";
import type { Judging } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { InputError } from "../../support/errors.js";
import { isInside, toPosix } from "../../support/paths.js";
import { jsonText } from "../../support/text.js";
import type { Entries } from "../../support/write-zip.js";
import { stdinStarter } from "../incoming.js";
import { caseBytes } from "./case-bytes.js";

const ownPath = (problem: ReadyProblem, file: string): string =>
  isInside(problem.folder, file) ? toPosix(path.relative(problem.folder, file)) : path.basename(file);

/** Throws InputError if one of these is a solution, or holds secret cases. */
function checkPublic(
  { folder, solutionsFolder, reference, brute, cases, solutions = [] }: ReadyProblem,
  user: string,
  files: string[],
): void {
  const real = (file: string): string => (fs.existsSync(file) ? fs.realpathSync(file) : file);
  const secretCases = cases.flatMap(({ kind, input, answer }) => (kind === "sample" ? [] : [input, answer]));
  const secrets = [
    solutionsFolder,
    path.join(folder, "tests"),
    reference,
    brute,
    ...solutions.map(({ file }) => file),
    ...secretCases,
  ];
  const leaked = files.find((file) => secrets.some((secret) => secret && isInside(real(secret), real(file))));
  if (leaked)
    throw new InputError(
      `${user}: it uses ${real(leaked)}, which students must not get. Make it do without that file.`,
    );
}

/** A checker or an interactor, and its entry in problem.json. */
async function packJudging(
  session: Session,
  problem: ReadyProblem,
  role: string,
  { file, protocol, companions, hasShellScripts }: Judging,
): Promise<[Entries, object]> {
  if (hasShellScripts || companions?.length)
    throw new InputError(`${file}: a ${role} of several files cannot go into a handout. Make it one.`);
  const { inputs } = await session.buildTrusted(file, role);
  checkPublic(
    problem,
    file,
    inputs.filter((input) => fs.existsSync(input)),
  );
  const { kind } = session.builder.languages[findLanguage(session.builder.languages, file)!]!;
  const name = role + (kind === "script" ? ".js" : path.extname(file));
  const content =
    kind === "script"
      ? await bundleStandalone(`import ${JSON.stringify(`./${path.basename(file)}`)};`, path.dirname(file), false)
      : kind === "c"
        ? inlineHeaders(file)
        : fs.readFileSync(file);
  const modules =
    kind === "python" ? inputs.filter((input) => input !== fs.realpathSync(file) && fs.existsSync(input)) : [];
  session.notice(`Students can read the ${role} in the handout, so make sure that it gives no solution away.`);
  const entries = {
    [name]: content,
    ...Object.fromEntries(modules.map((module) => [ownPath(problem, module), fs.readFileSync(module)])),
  };
  return [entries, { file: name, protocol, args: problem.checkerArgs?.length ? problem.checkerArgs : undefined }];
}

function functionStarter([own, ...methods]: [Signature, ...Signature[]]): string {
  const typeOf = (type: string): string =>
    type.replace("float", "number").replace(/^(ListNode|TreeNode)$/, "$1 | null");
  const head = ({ parameters }: Signature): string =>
    `(${parameters.map(({ name, type }) => `${name}: ${typeOf(type)}`).join(", ")})`;
  const body = (signature: Signature, indent: string): string =>
    `${head(signature)}: ${typeOf(signature.returns)} {\n${indent}  throw new Error("Write this.");\n${indent}}\n`;
  if (methods.length === 0) return `function ${own.name}${body(own, "")}`;
  return `class ${own.name} {\n  constructor${head(own)} {}\n${methods.map((method) => `\n  ${method.name}${body(method, "  ")}`).join("")}}\n`;
}

/** A class's helper methods are part of the solution, so only those that a case calls are shown. */
function signaturesOf(problem: ReadyProblem): [Signature, ...Signature[]] {
  const { name, stated } = problem.function!;
  const [own, ...methods] = problem.reference ? readSignatures(problem.reference, name) : [];
  const calls =
    methods.length > 0 ? problem.cases.map(({ input }) => fs.readFileSync(input, "utf8").split("\n")[0]!) : [];
  const first = {
    name,
    parameters: stated?.parameters ?? own?.parameters ?? [],
    returns: stated?.returns ?? own?.returns ?? "any",
  };
  return [first, ...methods.filter((method) => calls.some((line) => line.includes(`"${method.name}"`)))];
}

function starterOf(problem: ReadyProblem, signatures: [Signature, ...Signature[]] | undefined): Entries {
  const given = starterFilesOf(problem);
  const nameOf = (file: string): string =>
    ownPath(problem, file)
      .replace(/^starter\//, "")
      .replace(/^starter\./, "solution.");
  if (given.length > 0) return Object.fromEntries(given.map((file) => [nameOf(file), fs.readFileSync(file)]));
  if (signatures) return { "solution.ts": functionStarter(signatures) };
  if (problem.drivers) return { [`solution${path.extname(problem.drivers[0]!)}`]: "" };
  return { "solution.ts": problem.interactor ? DIALOGUE_STARTER : stdinStarter(problem) };
}

const DIALOGUE_STARTER = `import { createInterface } from "node:readline";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const next = async (): Promise<string> => (await lines.next()).value ?? "";

console.log(await next());
process.exit();
`;

function readmeOf({ title }: ReadyProblem, solution: string): string {
  return `${title}

Open statement.html in a browser to read the problem, and write your solution in ${solution}.
With tsjudge installed, try it on the samples, in this folder:

    tsjudge run ${solution}

To add a case of your own:

    tsjudge add ${solution} my.in --answer my.ans

Your solution will be graded on more cases than these.
`;
}

export async function handoutEntries(session: Session, problem: ReadyProblem, page: string): Promise<Entries> {
  const { title, limits, inputFile, outputFile, allowStdio, drivers = [], checkers = [], interactor } = problem;
  const samples = samplesOf(problem);
  const unfit = [
    problem.passes && "several passes",
    checkers.length > 1 && "several checkers",
    samples.some(({ args, files }) => args || files) && "cases that have arguments or files",
  ].find(Boolean);
  if (unfit) throw new InputError(`${problem.folder}: a handout cannot hold a problem with ${unfit}.`);
  if (samples.length === 0)
    session.notice(`${problem.id} has no samples, so students have nothing to run. Put some in samples/.`);
  if (problem.manifest && !problem.seed)
    session.notice(
      `Anyone who writes the same format.ts can make the secret cases of ${problem.id}. "tsjudge gen ${problem.id} --private" gives it cases of its own.`,
    );
  const [ofChecker, checker] = checkers[0] ? await packJudging(session, problem, "checker", checkers[0]) : [];
  const [ofInteractor, called] = interactor ? await packJudging(session, problem, "interactor", interactor) : [];
  checkPublic(problem, "The driver or the starter code", [...drivers, ...starterFilesOf(problem)]);
  const signatures = problem.function && signaturesOf(problem);
  const [own] = signatures ?? [];
  const settings = {
    ...{
      version: 1,
      title,
      timeLimit: `${limits.timeMs}ms`,
      memoryLimit: limits.memoryMiB,
      outputLimit: limits.outputMiB,
    },
    compare: describeComparison(problem.comparison),
    function: own && {
      name: own.name,
      inPlace: problem.function!.inPlace,
      ...(signatures!.length === 1 &&
        own.parameters.length > 0 && {
          parameters: Object.fromEntries(own.parameters.map(({ name, type }) => [name, type])),
          returns: own.returns,
        }),
    },
    driver: drivers.length > 0 ? drivers.map((file) => `driver/${ownPath(problem, file)}`) : undefined,
    ...{ inputFile, outputFile, allowStdio, checker, interactor: called },
  };
  const starter = starterOf(problem, signatures);
  const [main = "solution.ts"] = Object.keys(starter).filter((name) => findLanguage(session.builder.languages, name));
  const cases = samples.flatMap(({ input, answer }, at) => [
    [`samples/${at + 1}.in`, caseBytes(input)],
    ...(answer === input ? [] : [[`samples/${at + 1}.ans`, caseBytes(answer)]]),
  ]);
  return {
    ...starter,
    "README.txt": readmeOf(problem, main),
    "statement.html": page,
    "problem.json": jsonText(settings),
    ...Object.fromEntries([
      ...cases,
      ...drivers.map((file) => [`driver/${ownPath(problem, file)}`, fs.readFileSync(file)]),
    ]),
    ...ofChecker,
    ...ofInteractor,
  };
}
