import fs from "node:fs";
import path from "node:path";
import type { ReadyProblem, Rules } from "../judge/io/io.js";
import { scoringOf } from "../judge/score.js";
import type { CaseResult } from "../judge/types.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { mapInParallel } from "../support/parallel.js";
import { decodeText } from "../support/saved-text.js";
import { clip } from "../support/text.js";
import { withDownload } from "./download.js";
import { type Handed, type Intake, takeIn } from "./intake.js";
import { localGrader } from "./local-grader.js";
import { findStudents } from "./roster.js";
import type {
  Grade,
  GradeOptions,
  Grader,
  Grading,
  GradingContext,
  Judged,
  ProblemGrade,
  StagedProgram,
} from "./types.js";

const KEPT_STDERR = 4000;
const KEPT_SOURCE = 64 * 1024;

/** Grades a folder or a zip of submissions. Identical programs are judged once. */
export async function gradeClass(
  session: Session,
  source: string,
  problems: ReadyProblem[],
  options: GradeOptions,
): Promise<Omit<Grading, "elapsedMs"> & Pick<GradingContext, "sourcesOf">> {
  session.executor.protect(source);
  const obstacle =
    options.redis === undefined && options.sandbox !== false && (await session.executor.sandboxObstacle());
  if (obstacle)
    throw new InputError(
      `Submissions cannot be confined here: ${obstacle}. Use another machine or, if you trust them all, add --no-sandbox.`,
    );
  const ids = problems.map(({ id }) => id);
  const intakes = await readIntakes(session, source, ids, options);

  const programs = new Map<string, { problem: Rules; entry: StagedProgram }>();
  for (const [at, handed] of intakes.flatMap((intake) => [...intake.handed.entries()]))
    if ("entry" in handed) programs.set(`${at} ${handed.entry.hash}`, { problem: problems[at]!, entry: handed.entry });
  const grader = await openGrader(session, options, [source, problems.map(({ folder }) => folder)]);
  const results = new Map<string, Judged>();
  let judged = 0;
  const reportProgress = (): void =>
    options.onEvent?.({ type: "progress", done: results.size, total: programs.size, judged });
  try {
    reportProgress();
    await mapInParallel([...programs], grader.width, async ([key, { problem, entry }]) => {
      const result = await grader.judge(problem, entry);
      results.set(key, { ...result, cases: compact(result.cases, problem) });
      if (!result.cached) judged++;
      reportProgress();
    });
  } finally {
    await grader.close();
  }

  const byHash = new Map([...programs.values()].map(({ entry }) => [entry.hash, entry]));
  return {
    problems: problems.map((problem) => {
      const { id, title, cases } = problem;
      return { id, title, maxScore: scoringOf(problem).points, cases: cases.map(({ name }) => name) };
    }),
    submissions: intakes.map((intake) => gradeOf(intake, problems, results)),
    programs: { distinct: programs.size, reused: programs.size - judged },
    sourcesOf: (hash) => readSources(byHash.get(hash)!),
  };
}

async function openGrader(session: Session, { redis, cache }: GradeOptions, identity: unknown): Promise<Grader> {
  if (redis === undefined) return localGrader(session, cache);
  return (await import("./remote/remote-grader.js")).RemoteGrader.open(session, redis, identity, cache);
}

function readIntakes(
  session: Session,
  source: string,
  problemIds: string[],
  { single, onEvent }: GradeOptions,
): Promise<Intake[]> {
  return withDownload(source, source, async (items) => {
    const students = single
      ? [{ id: path.parse(source).name, late: false, items }]
      : findStudents(items, path.basename(source), problemIds);
    if (students.length === 0) throw new InputError(`${source}: there are no submissions in it. Check the path.`);
    onEvent?.({ type: "intake", students: students.length });
    return mapInParallel(students, 4, (student) => {
      session.executor.signal.throwIfAborted();
      return takeIn(session, student, problemIds);
    });
  });
}

/** A class's every diff would not fit in memory, or in a report. */
function compact(cases: CaseResult[], problem: Rules): CaseResult[] {
  const samples = new Set(
    problem.cases.filter((testCase) => testCase.kind === "sample").map((testCase) => testCase.name),
  );
  const firstSecret = cases.find((result) => result.verdict !== "AC" && !samples.has(result.name));
  return cases.map(({ cached: _, ...result }) => {
    if (result.name === firstSecret?.name || samples.has(result.name))
      return { ...result, stderr: result.stderr && clip(result.stderr, KEPT_STDERR) };
    const { name, verdict, cpuMs, wallMs, peakBytes, closeCall, credit, points, message } = result;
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

function problemGradeOf(handed: Handed, problem: Rules, judged: Judged | undefined): ProblemGrade {
  const about = { problem: problem.id, maxScore: scoringOf(problem).points };
  if ("reason" in handed) return { ...about, verdict: "CE", score: 0, reason: handed.reason, cases: [] };
  const { entry, file } = handed;
  const { verdict, score, language, toolchain, worker, groups } = judged!;
  // A lone file was judged as main.*.
  const renamed = (text: string | undefined): string | undefined =>
    entry.main === file ? text : text?.replaceAll(`${entry.main}:`, () => `${file}:`);
  const cases = judged!.cases.map((result) => (result.stderr ? { ...result, stderr: renamed(result.stderr) } : result));
  const fault = cases.find((result) => result.verdict === "JE");
  const message = renamed(judged!.message) ?? fault?.message;
  const program = { file, language, toolchain, worker, sourceHash: entry.hash };
  return { ...about, verdict: fault ? "JE" : verdict, score: score ?? null, message, ...program, groups, cases };
}

function gradeOf({ id, notes, handed }: Intake, problems: Rules[], results: Map<string, Judged>): Grade {
  const grades = handed.map((entry, at) =>
    problemGradeOf(entry, problems[at]!, "entry" in entry ? results.get(`${at} ${entry.entry.hash}`) : undefined),
  );
  const total = (values: number[]): number => Math.round(1e6 * values.reduce((a, b) => a + b, 0)) / 1e6;
  const broken = grades.some((graded) => graded.verdict === "JE");
  return {
    id,
    verdict: broken ? "JE" : (grades.find((graded) => graded.verdict !== "AC")?.verdict ?? "AC"),
    score: broken ? null : total(grades.map((graded) => graded.score ?? 0)),
    maxScore: total(grades.map((graded) => graded.maxScore)),
    notes,
    problems: grades,
  };
}

function readSources({ folder, files, main }: StagedProgram): Record<string, string> {
  let room = KEPT_SOURCE;
  const read = (name: string): [string, string] => {
    const text = clip(decodeText(fs.readFileSync(path.join(folder, name))), Math.max(200, room));
    room -= text.length;
    return [name, text];
  };
  return Object.fromEntries([main, ...files.filter((name) => name !== main).slice(0, 20)].map(read));
}
