import fs from "node:fs";
import path from "node:path";
import { scoringOf } from "../judge/score.js";
import type { CaseResult } from "../judge/types.js";
import type { Problem } from "../problem/types.js";
import { type Session, withSession } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { displayPath, statOf } from "../support/files.js";
import { mapInParallel } from "../support/parallel.js";
import { cleanBytes, clip } from "../support/text.js";
import { withDownload } from "./download.js";
import { type Handed, type Intake, takeIn } from "./intake.js";
import { localGrader } from "./local-grader.js";
import { findStudents } from "./roster.js";
import type { Grade, GradeOptions, Grader, Grading, Judged, ProblemGrade, StagedProgram } from "./types.js";

const KEPT_STDERR = 4000;
const KEPT_SOURCE = 64 * 1024;

/** What reports need besides the grades. */
export interface GradingContext {
  problems: Problem[];
  samplesOnly: boolean;
  /** The text of a judged program's files, by its `sourceHash`. */
  sourcesOf: (sourceHash: string) => Record<string, string>;
}

/** Grades a folder or a zip of submissions. `onGraded` is called while the sources are still at hand. */
export function grade(
  submissions: string,
  options: GradeOptions,
  onGraded?: (grading: Grading, context: GradingContext) => void,
): Promise<Grading> {
  const started = performance.now();
  return withSession(options, async (session) => {
    const source = path.resolve(session.cwd, submissions);
    if (!statOf(source)) throw new InputError(`${displayPath(source)}: no such file or folder. Check the path.`);
    session.executor.protect(source);
    if (options.redis === undefined) await session.requireSandbox();
    const problems = await prepareProblems(session, [options.problems ?? []].flat());
    const intakes = await readIntakes(
      session,
      source,
      problems.map(({ id }) => id),
      options,
    );

    const programs = new Map<string, { problem: Problem; entry: StagedProgram }>();
    for (const { handed } of intakes) {
      for (const [at, one] of handed.entries())
        if ("entry" in one) programs.set(`${at} ${one.entry.hash}`, { problem: problems[at]!, entry: one.entry });
    }
    const grader = await openGrader(session, options, [source, problems.map(({ folder }) => folder)]);
    const results = new Map<string, Judged>();
    let judged = 0;
    try {
      options.onEvent?.({ type: "progress", done: 0, total: programs.size, judged });
      await mapInParallel([...programs], grader.width, async ([key, { problem, entry }]) => {
        const result = await grader.judge(problem, entry);
        results.set(key, { ...result, cases: compact(result.cases, problem) });
        if (!result.cached) judged++;
        options.onEvent?.({ type: "progress", done: results.size, total: programs.size, judged });
      });
    } finally {
      await grader.close();
    }

    const grading: Grading = {
      problems: problems.map((one) => ({
        id: one.id,
        title: one.title,
        maxScore: scoringOf(one).points,
        cases: one.cases.map(({ name }) => name),
      })),
      submissions: intakes.map((intake) => gradeOf(intake, problems, results)),
      programs: { distinct: programs.size, reused: programs.size - judged },
      elapsedMs: Math.round(performance.now() - started),
    };
    const entries = new Map([...programs.values()].map(({ entry }) => [entry.hash, entry]));
    onGraded?.(grading, {
      problems,
      samplesOnly: Boolean(options.samplesOnly),
      sourcesOf: (hash) => readSources(entries.get(hash)!),
    });
    return grading;
  });
}

async function openGrader(session: Session, { redis, cache }: GradeOptions, identity: unknown): Promise<Grader> {
  if (redis === undefined) return localGrader(session, cache);
  return (await import("./remote/remote-grader.js")).RemoteGrader.open(session, redis, identity, cache);
}

async function prepareProblems(session: Session, wanted: (string | Problem)[]): Promise<Problem[]> {
  if (wanted.length === 0)
    throw new InputError("Name the problem to grade on, with --problem or the `problems` option.");
  const problems: Problem[] = [];
  for (const one of wanted) {
    const problem = await session.prepare(await session.findProblem(one));
    if (problems.some(({ id }) => id === problem.id))
      throw new InputError(`Two of the problems are called ${problem.id}. Name each once.`);
    problems.push(problem);
  }
  return problems;
}

function readIntakes(
  session: Session,
  source: string,
  problemIds: string[],
  { single, onEvent }: GradeOptions,
): Promise<Intake[]> {
  return withDownload(source, displayPath(source), async (items) => {
    const students = single
      ? [{ id: path.parse(source).name, late: false, items }]
      : findStudents(items, path.basename(source), problemIds);
    if (students.length === 0)
      throw new InputError(`${displayPath(source)}: there are no submissions in it. Check the path.`);
    onEvent?.({ type: "intake", students: students.length });
    return mapInParallel(students, 4, (student) => {
      session.executor.signal?.throwIfAborted();
      return takeIn(session, student, problemIds);
    });
  });
}

/** A class's every diff would not fit in memory, or in a report. */
function compact(cases: CaseResult[], problem: Problem): CaseResult[] {
  const samples = new Set(problem.cases.filter((one) => one.kind === "sample").map((one) => one.name));
  const firstSecret = cases.find((one) => one.verdict !== "AC" && !samples.has(one.name));
  return cases.map(({ cached: _, ...one }) => {
    if (one.name === firstSecret?.name || samples.has(one.name))
      return { ...one, stderr: one.stderr && clip(one.stderr, KEPT_STDERR) };
    const { name, verdict, cpuMs, wallMs, peakBytes, closeCall, credit, points, message } = one;
    return {
      name,
      verdict,
      cpuMs,
      wallMs,
      peakBytes,
      closeCall,
      credit,
      points,
      message: message && clip(message, 200),
    };
  });
}

function problemGradeOf(handed: Handed, problem: Problem, judged: Judged | undefined): ProblemGrade {
  const about = { problem: problem.id, maxScore: scoringOf(problem).points };
  if ("reason" in handed) return { ...about, verdict: "CE", score: 0, reason: handed.reason, cases: [] };
  const { entry, file } = handed;
  const { verdict, score, language, toolchain, worker, groups } = judged!;
  // A lone file was judged as main.*.
  const renamed = (text: string | undefined): string | undefined =>
    entry.main === file ? text : text?.replaceAll(`${entry.main}:`, () => `${file}:`);
  const cases = judged!.cases.map((one) => (one.stderr ? { ...one, stderr: renamed(one.stderr) } : one));
  const fault = cases.find((one) => one.verdict === "JE");
  const message = renamed(judged!.message) ?? fault?.message;
  return {
    ...about,
    verdict: fault ? "JE" : verdict,
    score: score ?? null,
    message,
    file,
    language,
    toolchain,
    worker,
    sourceHash: entry.hash,
    groups,
    cases,
  };
}

function gradeOf({ id, notes, handed }: Intake, problems: Problem[], results: Map<string, Judged>): Grade {
  const grades = handed.map((one, at) =>
    problemGradeOf(one, problems[at]!, "entry" in one ? results.get(`${at} ${one.entry.hash}`) : undefined),
  );
  const total = (values: number[]): number => Math.round(1e6 * values.reduce((a, b) => a + b, 0)) / 1e6;
  const broken = grades.some((one) => one.verdict === "JE");
  return {
    id,
    verdict: broken ? "JE" : (grades.find((one) => one.verdict !== "AC")?.verdict ?? "AC"),
    score: broken ? null : total(grades.map((one) => one.score ?? 0)),
    maxScore: total(grades.map((one) => one.maxScore)),
    notes,
    problems: grades,
  };
}

function readSources({ folder, files, main }: StagedProgram): Record<string, string> {
  let room = KEPT_SOURCE;
  const read = (name: string): [string, string] => {
    const text = clip(cleanBytes(fs.readFileSync(path.join(folder, name))).toString(), Math.max(200, room));
    room -= text.length;
    return [name, text];
  };
  return Object.fromEntries([main, ...files.filter((name) => name !== main).slice(0, 20)].map(read));
}
