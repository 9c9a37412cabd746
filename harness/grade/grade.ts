import fs from "node:fs";
import path from "node:path";
import type { ProblemSpec, ReadyProblem } from "../judge/io/io.js";
import { roundScore } from "../judge/score.js";
import type { CaseResult } from "../judge/types.js";
import { firstFailure } from "../problem/expectation.js";
import { scoringOf } from "../problem/groups.js";
import type { Problem } from "../problem/types.js";
import { samplesOf } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { namesOf, sum } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { isFile } from "../support/files.js";
import { mapInParallel } from "../support/parallel.js";
import { decodeText } from "../support/saved-text.js";
import { clip } from "../support/text.js";
import { withDownload } from "./download.js";
import { type Handed, type Intake, takeIn } from "./intake.js";
import { localGrader, replaceInMessages } from "./local-grader.js";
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

  const intakes = await readIntakes(session, source, problems, options);

  const programs = new Map<string, { problem: ProblemSpec; entry: StagedProgram }>();
  for (const [at, handed] of intakes.flatMap((intake) => [...intake.handed.entries()]))
    if ("entry" in handed) programs.set(`${at} ${handed.entry.hash}`, { problem: problems[at]!, entry: handed.entry });
  const grader = await openGrader(session, options, [source, problems.map(({ folder }) => folder)]);
  session.host.precompiler.expect([...programs.values()].map(({ entry }) => path.join(entry.folder, entry.main)));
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
      return { id, title, maxScore: scoringOf(problem).points, cases: namesOf(cases) };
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

function readIntakes(session: Session, source: string, problems: Problem[], options: GradeOptions): Promise<Intake[]> {
  return withDownload(source, source, async (items) => {
    const students = options.single
      ? [{ id: path.parse(source).name, late: false, items }]
      : findStudents(
          items,
          path.basename(source),
          problems.map(({ id }) => id),
        );
    if (students.length === 0) throw new InputError(`${source}: there are no submissions in it. Check the path.`);
    options.onEvent?.({ type: "intake", students: students.length });
    return mapInParallel(students, 4, (student) => {
      session.executor.signal.throwIfAborted();
      return takeIn(session, student, problems);
    });
  });
}

/** Keeps the details of samples and of the first other failure only, as a whole class's would not fit in memory. */
function compact(cases: CaseResult[], problem: ProblemSpec): CaseResult[] {
  const samples = new Set(namesOf(samplesOf(problem)));
  const firstSecret = firstFailure(cases.filter(({ name }) => !samples.has(name)));
  return cases.map(({ cached: _, ...result }) => {
    const { name, verdict, cpuMs, wallMs, peakBytes, closeCall, credit, points, message, stderr } = result;
    if (name === firstSecret?.name || samples.has(name))
      return { ...result, stderr: stderr && clip(stderr, KEPT_STDERR) };
    const figures = { cpuMs, wallMs, peakBytes, closeCall, credit, points };
    return { name, verdict, ...figures, message: message && clip(message, 200) };
  });
}

function problemGradeOf(handed: Handed, problem: ProblemSpec, judged: Judged | undefined): ProblemGrade {
  const about = { problem: problem.id, maxScore: scoringOf(problem).points };
  if ("reason" in handed) return { ...about, verdict: "CE", score: 0, reason: handed.reason, cases: [] };
  const { entry, file } = handed;
  const { verdict, score, language, toolchain, worker, groups } = judged!;
  // A lone file was judged as main.*. Compilers put one of these signs between a file and its line. A driver has a path.
  const main = new RegExp(`(?<![\\w/\\\\])${entry.main.replace(/\W/g, "\\$&")}(?=[:(]|", line)`, "g");
  const renamed = replaceInMessages(judged!, main, file);
  const { message, cases } = renamed;
  const fault = cases.find((result) => result.verdict === "JE");
  const program = { file, language, toolchain, worker, sourceHash: entry.hash };
  return {
    ...about,
    verdict: fault ? "JE" : verdict,
    score: score ?? null,
    message: message ?? fault?.message,
    ...program,
    groups,
    cases,
  };
}

function gradeOf({ id, notes, handed }: Intake, problems: ProblemSpec[], results: Map<string, Judged>): Grade {
  const grades = handed.map((entry, at) =>
    problemGradeOf(entry, problems[at]!, "entry" in entry ? results.get(`${at} ${entry.entry.hash}`) : undefined),
  );

  const broken = grades.some((graded) => graded.verdict === "JE");
  return {
    id,
    verdict: broken ? "JE" : (firstFailure(grades)?.verdict ?? "AC"),
    score: broken ? null : roundScore(sum(grades.map(({ score }) => score ?? 0))),
    maxScore: roundScore(sum(grades.map(({ maxScore }) => maxScore))),
    notes,
    problems: grades,
  };
}

function readSources({ folder, files, main }: StagedProgram): Record<string, string> {
  let room = KEPT_SOURCE;
  const read = (name: string): [string, string] => {
    const file = path.join(folder, name);
    const whole = isFile(file) ? decodeText(fs.readFileSync(file)) : "(The cache lost its copy of this file.)";
    const text = clip(whole, Math.max(200, room));
    room -= text.length;
    return [name, text];
  };
  return Object.fromEntries([main, ...files.filter((name) => name !== main).slice(0, 20)].map(read));
}
