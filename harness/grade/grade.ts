import path from "node:path";
import type { ProblemSpec, ReadyProblem } from "../judge/io/io.js";
import type { CaseResult } from "../judge/types.js";
import { samplesOf } from "../problem/cases.js";
import { firstFailure } from "../problem/expectation.js";
import { scoringOf } from "../problem/groups.js";
import type { Session } from "../session/session.js";
import { namesOf } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { mapInParallel } from "../support/parallel.js";
import { clip, escapeRegExp } from "../support/text.js";
import type { Class } from "./class.js";
import { decisionOnLayout, decisionsOn } from "./decisions.js";
import { gradeOf } from "./final-score.js";
import type { Handed } from "./intake/submission.js";
import { localGrader, replaceInMessages } from "./local-grader.js";
import type { GradeOptions } from "./options.js";
import type { Grader, Grading, Judged, ProblemGrade, StagedProgram } from "./types.js";

const KEPT_STDERR = 4000;

export async function requireSandbox(session: Session): Promise<void> {
  const obstacle = session.options.sandbox !== false && (await session.executor.sandboxObstacle());
  if (obstacle)
    throw new InputError(
      `Submissions cannot be confined here: ${obstacle}. Use another machine or, if you trust them all, add --no-sandbox.`,
    );
}

export const describeProblem = (problem: ProblemSpec): Grading["problems"][number] => ({
  id: problem.id,
  title: problem.title,
  maxScore: scoringOf(problem).points,
  cases: namesOf(problem.cases),
});

/** Grades the members of a class, whose download is at `source`. Identical programs are judged once. */
export async function gradeClass(
  session: Session,
  source: string,
  theClass: Class,
  problems: ReadyProblem[],
  options: GradeOptions,
): Promise<Omit<Grading, "elapsedMs" | "similar">> {
  const { members } = theClass;
  const programs = new Map<string, { problem: ProblemSpec; staged: StagedProgram }>();
  for (const [at, handed] of members.flatMap((member) => [...member.handed.entries()]))
    if ("staged" in handed)
      programs.set(`${at} ${handed.staged.hash}`, { problem: problems[at]!, staged: handed.staged });
  const grader = await openGrader(session, options, [source, problems.map(({ folder }) => folder)]);
  session.host.precompiler.expect([...programs.values()].map(({ staged }) => path.join(staged.folder, staged.main)));
  const results = new Map<string, Judged>();
  let judged = 0;
  const reportProgress = (): void =>
    options.onEvent?.({ type: "progress", done: results.size, total: programs.size, judged });
  try {
    reportProgress();
    await mapInParallel([...programs], grader.width, async ([key, { problem, staged }]) => {
      const result = await grader.judge(problem, staged);
      results.set(key, { ...result, cases: compact(result.cases, problem, options.reveal) });
      if (!result.cached) judged++;
      reportProgress();
    });
  } finally {
    await grader.close();
  }

  const submissions = members.map((member) => {
    const resultOf = (handed: Handed, at: number): Judged | undefined =>
      "staged" in handed ? results.get(`${at} ${handed.staged.hash}`) : undefined;
    return gradeOf(
      member,
      member.handed.map((handed, at) => problemGradeOf(handed, problems[at]!, resultOf(handed, at))),
      theClass.policy,
    );
  });
  const ids = problems.map(({ id }) => id);
  return {
    problems: problems.map(describeProblem),
    submissions,
    decisions: [
      ...decisionOnLayout(theClass),
      ...members.flatMap((member, at) => decisionsOn(member, theClass, ids, submissions[at]!.problems)),
    ],
    programs: { distinct: programs.size, reused: programs.size - judged },
  };
}

async function openGrader(session: Session, { redis, cache }: GradeOptions, identity: unknown): Promise<Grader> {
  if (redis === undefined) return localGrader(session, cache);
  return (await import("./remote/remote-grader.js")).RemoteGrader.open(session, redis, identity, cache);
}

/** Keeps the details of samples and of the first other failure only, as a whole class's would not fit in memory. */
function compact(cases: CaseResult[], problem: ProblemSpec, keepsAll = false): CaseResult[] {
  const samples = new Set(namesOf(samplesOf(problem)));
  const firstSecret = firstFailure(cases.filter(({ name }) => !samples.has(name)));
  return cases.map(({ cached: _, ...result }) => {
    const { name, verdict, cpuMs, wallMs, peakBytes, closeCall, credit, points, message, stderr } = result;
    if (keepsAll || name === firstSecret?.name || samples.has(name))
      return { ...result, stderr: stderr && clip(stderr, KEPT_STDERR) };
    const figures = { cpuMs, wallMs, peakBytes, closeCall, credit, points };
    return { name, verdict, ...figures, message: message && clip(message, 200) };
  });
}

function problemGradeOf(handed: Handed, problem: ProblemSpec, judged: Judged | undefined): ProblemGrade {
  const about = { problem: problem.id, maxScore: scoringOf(problem).points };
  if ("reason" in handed) return { ...about, verdict: "CE", score: 0, reason: handed.reason, cases: [] };
  const { staged, file, sources } = handed;
  const { verdict, score, language, toolchain, worker, groups } = judged!;
  // A lone file was judged as main.*. Compilers put one of these signs between a file and its line. A driver has a path.
  const main = new RegExp(`(?<![\\w/\\\\])${escapeRegExp(staged.main)}(?=[:(]|", line)`, "g");
  const renamed = replaceInMessages(judged!, main, file);
  const { message, cases } = renamed;
  const fault = cases.find((result) => result.verdict === "JE");
  const program = { file, language, toolchain, worker, sourceHash: staged.hash, sources };
  return {
    ...about,
    verdict: fault ? "JE" : verdict,
    score: fault ? null : (score ?? null),
    message: message ?? fault?.message,
    ...program,
    groups,
    cases,
  };
}
