export { audit } from "./audit/audit.js";
export type { Audit, AuditEvent, AuditOptions } from "./audit/types.js";
export type { Difference } from "./compare/difference.js";
export { runWorker, type WorkerEvent, type WorkerOptions } from "./grade/remote/worker.js";
export type { Grade, GradeEvent, ProblemGrade } from "./grade/types.js";
export { type AddCaseOptions, addCase } from "./judge/add-case.js";
export { type Diagnosis, diagnose } from "./judge/doctor.js";
export { importProblem } from "./judge/import-problem.js";
export { type JudgeOptions, judge, loadProblem } from "./judge/judge.js";
export {
  type GenerateEvent,
  type GenerateOptions,
  generate,
  newProblem,
  type Validation,
  validate,
} from "./judge/problem-tools.js";
export type { CommonOptions } from "./judge/session.js";
export type { CaseResult, JudgeEvent, Judgement, Verdict } from "./judge/types.js";
export * from "./kit.js";
export type { Generation } from "./problem/generated/generate-tests.js";
export { type ListenEvent, type ListenOptions, listen } from "./problem/listen.js";
export { initWorkspace } from "./problem/scaffold.js";
export type { Case, Limits, Problem } from "./problem/types.js";
export {
  type TestEvent,
  type TestOptions,
  type TestReport,
  testWorkspace,
} from "./regress/test.js";
export type { SolutionResult } from "./regress/test-solution.js";
export { type WatchHooks, type WatchOptions, watch } from "./regress/watch.js";
export { type Gradebook, type GradebookOptions, gradeSubmissions as grade } from "./report/gradebook.js";
export { renderJunit } from "./report/junit.js";
export { shrink } from "./stress/shrink.js";
export { stress } from "./stress/stress.js";
export type {
  Counterexample,
  ShrinkOptions,
  ShrinkResult,
  StressEvent,
  StressOptions,
  StressResult,
} from "./stress/types.js";
export { InputError, JudgeError } from "./support/errors.js";
