// A problem as a package for DOMjudge and Kattis, in the legacy format or that of 2025-09.

import { stringify } from "yaml";
import type { ReadyProblem } from "../../judge/io/io.js";
import { withFormat } from "../../session/format/loaded-format.js";
import type { Session } from "../../session/session.js";
import { InputError } from "../../support/errors.js";
import { hashValue } from "../../support/hash.js";
import type { Entries } from "../../support/write-zip.js";
import { within } from "../../support/write-zip.js";
import { caseBytes } from "./case-bytes.js";
import { dataEntries, scoredGroups } from "./icpc-data.js";
import { type JudgedSolution, submissionEntries } from "./icpc-submissions.js";
import { comparingValidator, defaultFlags, inputValidator, outputValidator } from "./icpc-validators.js";

const NODE_ADDRESSES_MIB = 1024;

export interface IcpcParts {
  isLegacy: boolean;
  solutions: JudgedSolution[];
  /** By language. */
  titles: Record<string, string>;
  /** The statements' files and their images, the page for DOMjudge, and each sample's dialogue if it has one. */
  statements: Entries;
  page: string;
  dialogues: string[];
}

/** Throws InputError for what the format cannot hold, so that it is known before any judging. */
export function checkExportable(problem: ReadyProblem, isLegacy: boolean): void {
  const { io, folder, cases } = problem;
  const unfit = [
    io.kind === "function" && "a function problem",
    io.drivers && "a problem with a driver",
    io.kind === "files" && "a problem that reads or writes named files",
    (io.kind === "passes" ||
      cases.some(({ comparison, checkerArgs, args, files }) => comparison ?? checkerArgs ?? args ?? files)) &&
      "a problem that is such a package already",
  ].find(Boolean);
  if (unfit)
    throw new InputError(
      `${folder}: ${unfit} cannot be exported as an ICPC package, whose programs read stdin and write stdout.`,
    );
  scoredGroups(problem, isLegacy);
}

/** It is strict, unless a case that was written by hand has stray blanks. Throws InputError if one is invalid. */
async function validatorOfInputs(session: Session, { format, cases, id }: ReadyProblem): Promise<Entries> {
  if (!format) {
    session.notice(
      `${id} has no format.ts, so the package has no input validator. DOMjudge needs none, but Kattis does.`,
    );
    return {};
  }
  let isForgiving = false;
  await withFormat(session, format, async (loaded) => {
    for (const { input } of cases) {
      const text = caseBytes(input).toString();
      if (!(await loaded.call("findFault", [text, {}]))) continue;
      const fault = await loaded.call("findFault", [text, { forgiving: true }]);
      if (fault) throw new InputError(`${input}: ${fault.message}. Mend the case or the format.`);
      isForgiving = true;
    }
  });
  return within("input_validators/format", await inputValidator(format, isForgiving));
}

/** The same for the same problem, so that a judge knows a second export of it. */
const uuidOf = ({ id, title }: ReadyProblem): string =>
  hashValue([id, title]).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");

export async function icpcEntries(session: Session, problem: ReadyProblem, parts: IcpcParts): Promise<Entries> {
  const { isLegacy, solutions, titles } = parts;
  const { limits, interactor, checkers = [], comparison, tags } = problem;
  const groups = scoredGroups(problem, isLegacy);
  const isOwn = Boolean(interactor) || checkers.length > 0;
  // The default validator would accept a solution that is wrong only in its white space.
  const mindsLines = solutions.some(({ judgement }) =>
    judgement.cases.some(({ difference }) => difference?.acceptedBy === "tokens"),
  );
  const usual = isOwn || (mindsLines && comparison.mode === "lines") ? undefined : defaultFlags(comparison);
  const validator = usual ? {} : await (isOwn ? outputValidator(session, problem) : comparingValidator(problem));
  const flags = usual ?? problem.checkerArgs ?? [];
  const sizes = { memory: Math.ceil(limits.memoryMiB), output: Math.ceil(limits.outputMiB) };
  const seconds = limits.timeMs / 1000;
  const type = groups.length > 0 ? "scoring" : "pass-fail";
  const settings = isLegacy
    ? {
        ...{
          name: Object.values(titles)[0],
          uuid: uuidOf(problem),
          type,
          keywords: tags.map((tag) => tag.replaceAll(" ", "-")).join(" ") || undefined,
        },
        ...{
          validation: usual ? "default" : `custom${interactor ? " interactive" : ""}`,
          validator_flags: flags.join(" ") || undefined,
        },
        limits: sizes,
      }
    : {
        ...{
          problem_format_version: "2025-09",
          type: interactor ? [type, "interactive"] : type,
          name: titles,
          uuid: uuidOf(problem),
        },
        keywords: tags.length > 0 ? tags : undefined,
        limits: { time_limit: seconds, time_resolution: Number.isInteger(seconds) ? undefined : seconds, ...sizes },
      };
  const boundedGroups = Object.keys(problem.manifest?.cases ?? {}).flatMap((name) =>
    name.includes("/") ? name.split("/")[0]! : [],
  );
  const data = dataEntries(problem, groups, { isLegacy, flags, boundedGroups });
  const samples = Object.keys(data).filter((name) => /^sample\/.*\.in$/.test(name));
  const dialogues = parts.dialogues.map((text, at) => [
    samples[at]!.replace(/in$/, "interaction"),
    text.replace(/^([<>]) /gm, "$1"),
  ]);
  const submissions = await submissionEntries(session, solutions, isLegacy, groups.length > 0);
  if (!Object.keys(submissions).some((name) => name.startsWith("accepted/")))
    throw new InputError(
      `${problem.folder}: a package needs an accepted solution, and it has none that can be carried. Add one.`,
    );
  if (limits.memoryMiB < NODE_ADDRESSES_MIB && Object.keys(submissions).some((name) => name.endsWith(".js")))
    session.notice(
      `verifyproblem and BAPCtools limit address space, of which Node needs about ${NODE_ADDRESSES_MIB} MiB. To try the JavaScript solutions there, export with --memory-limit ${NODE_ADDRESSES_MIB}.`,
    );
  return {
    "problem.yaml": stringify(settings),
    // The legacy format has no key for the time limit.
    "domjudge-problem.ini": `timelimit='${seconds}'\n`,
    "problem.html": parts.page,
    ...within(isLegacy ? "problem_statement" : "statement", parts.statements),
    ...within("data", { ...data, ...Object.fromEntries(dialogues) }),
    ...(await validatorOfInputs(session, problem)),
    ...within(isLegacy ? "output_validators/validator" : "output_validator", validator),
    ...within("submissions", submissions),
  };
}
