export type { Audit, AuditEvent, AuditOptions } from "./audit/types.js";
export type { Generation } from "./authoring/generate-tests.js";
export { type ListenEvent, type ListenOptions, listen } from "./authoring/listen.js";
export { initWorkspace } from "./authoring/scaffold.js";
export type { Validation } from "./authoring/validate.js";
export { type AddCaseOptions, addCase } from "./commands/add-case.js";
export { audit } from "./commands/audit.js";
export { type BundleOptions, type BundleResult, bundle } from "./commands/bundle.js";
export { diagnose } from "./commands/diagnose.js";
export { type DraftOptions, type DraftResult, draft } from "./commands/draft.js";
export { type ExportOptions, type ExportResult, exportProblem } from "./commands/export-problem.js";
export { type GenerateEvent, type GenerateOptions, generate } from "./commands/generate.js";
export { grade } from "./commands/grade.js";
export { importProblem } from "./commands/import-problem.js";
export { type JudgeOptions, judge } from "./commands/judge.js";
export { loadProblem } from "./commands/load-problem.js";
export { newProblem } from "./commands/new-problem.js";
export { type RecordOptions, type RecordResult, recordSolutions } from "./commands/record.js";
export { shrink } from "./commands/shrink.js";
export { slowest } from "./commands/slowest.js";
export { stress } from "./commands/stress.js";
export { renderJunit, testWorkspace } from "./commands/test-workspace.js";
export { validate } from "./commands/validate.js";
export { type WatchHooks, type WatchOptions, watch } from "./commands/watch.js";
export { runWorker } from "./commands/worker.js";
export type { Difference } from "./compare/difference.js";
export type { GradebookOptions, GradeEvent } from "./grade/options.js";
export type { WorkerEvent, WorkerOptions } from "./grade/remote/worker-options.js";
export type {
  Decision,
  Grade,
  Gradebook,
  ProblemGrade,
  SimilarPair,
} from "./grade/types.js";
export type { Diagnosis } from "./judge/diagnosis.js";
export type { CaseResult, JudgeEvent, Judgement } from "./judge/types.js";
export * from "./kit/index.js";
export type { Verdict } from "./problem/expectation.js";
export type { Case, Limits, Problem } from "./problem/types.js";
export type { TestEvent, TestOptions, TestReport } from "./regress/test-all.js";
export type { SolutionResult } from "./regress/test-solution.js";
export type {
  Counterexample,
  ShrinkOptions,
  ShrinkResult,
  StressEvent,
  StressOptions,
  StressResult,
} from "./search/results.js";
export type { SlowestEvent, SlowestOptions, SlowestResult } from "./search/slowest/types.js";
export type { CommonOptions } from "./session/options.js";
export { InputError, JudgeError } from "./support/errors.js";
