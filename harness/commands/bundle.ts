import path from "node:path";
import { inlineHeaders } from "../build/bundle/headers.js";
import { bundleScript } from "../build/bundle/script.js";
import { callingOf, withIo } from "../judge/io/io.js";
import { judgeSolution } from "../judge/judge-solution.js";
import type { Judgement } from "../judge/types.js";
import { samplesOf } from "../problem/cases.js";
import type { Problem } from "../problem/types.js";
import type { CommonOptions } from "../session/options.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { runCommand, withShortPaths } from "./command.js";
import { prepareProblem } from "./prepare.js";

export interface BundleOptions extends CommonOptions {
  /** An id or a path. Default: the one that the solution's path points to, if any. */
  problem?: string;
  /** Judge it on the samples. Default: true. */
  check?: boolean;
}

export interface BundleResult {
  source: string;
  /** Of the bundle itself, on the samples. Absent if there are none. */
  judgement?: Judgement;
}

/** The bundle is judged where none of the user's other files lie. */
async function judgeBundle(
  session: Session,
  problem: Problem,
  file: string,
  source: string,
): Promise<Judgement | undefined> {
  const copy = session.cache.storeText(source, `bundle${path.extname(file)}`);
  const samples = samplesOf(problem).map((sample) => ({ ...sample, points: undefined }));
  const shorten = <T>(value: T): T => withShortPaths(value, path.dirname(copy));
  if (problem.cases.length > 0) {
    const ready = await prepareProblem(
      session,
      samples.length > 0 ? { ...problem, cases: samples, scoring: undefined } : problem,
    );
    return shorten(await judgeSolution(session, ready, copy));
  }
  const build = await session.build(copy, callingOf(withIo(problem).io));
  if (!build.ok)
    throw new InputError(`${file}: its bundle does not compile:\n${shorten({ message: build.message }).message}`);
  session.notice("There are no samples, so the bundle was only compiled.");
  return undefined;
}

/** Makes one file to submit of a solution and the user's own files that it imports or includes. */
export function bundle(solution: string, options: BundleOptions = {}): Promise<BundleResult> {
  return runCommand(options, async (session, { problem: wanted, check = true }) => {
    const file = session.file(solution);
    const { kind, name } = session.solutionRow(await session.builder.languageOf(file));
    if (kind !== "script" && kind !== "c")
      throw new InputError(`${file}: ${name} cannot be bundled. Only TypeScript, JavaScript, C and C++ can.`);
    const problem = await session.problemOrEmpty(wanted, file);
    const source =
      kind === "c" ? inlineHeaders(file) : await bundleScript(file, options.function ?? problem.function?.name);
    return { source, judgement: check ? await judgeBundle(session, problem, file, source) : undefined };
  });
}
