export { audit } from "./audit/audit.js";
export type { Audit, AuditEvent, AuditOptions } from "./audit/types.js";
export type { Generation } from "./authoring/generate-tests.js";
export { initWorkspace } from "./authoring/scaffold.js";
export { type AddCaseOptions, addCase } from "./commands/add-case.js";
export { type Diagnosis, diagnose } from "./commands/diagnose.js";
export {
  type GenerateEvent,
  type GenerateOptions,
  generate,
  newProblem,
  type Validation,
  validate,
} from "./commands/generate.js";
export { type Gradebook, type GradebookOptions, gradeSubmissions as grade } from "./commands/grade.js";
export { importProblem } from "./commands/import-problem.js";
export { type JudgeOptions, judge, loadProblem } from "./commands/judge.js";
export { type ListenEvent, type ListenOptions, listen } from "./commands/listen.js";
export { shrink } from "./commands/shrink.js";
export { stress } from "./commands/stress.js";
export {
  type TestEvent,
  type TestOptions,
  type TestReport,
  testWorkspace,
} from "./commands/test-workspace.js";
export { type WatchHooks, type WatchOptions, watch } from "./commands/watch.js";
export type { Difference } from "./compare/difference.js";
export { runWorker, type WorkerEvent, type WorkerOptions } from "./grade/remote/worker.js";
export type { Grade, GradeEvent, ProblemGrade } from "./grade/types.js";
export type { CaseResult, JudgeEvent, Judgement, Verdict } from "./judge/types.js";
export * from "./kit/index.js";
export type { Case, Limits, Problem } from "./problem/types.js";
export type { SolutionResult } from "./regress/test-solution.js";
export { renderJunit } from "./report/junit.js";
export type {
  Counterexample,
  ShrinkOptions,
  ShrinkResult,
  StressEvent,
  StressOptions,
  StressResult,
} from "./search/results.js";
export type { CommonOptions } from "./session/session.js";
export { InputError, JudgeError } from "./support/errors.js";
