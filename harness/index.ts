export type { Difference } from "./compare/difference.js";
export * from "./format/api.js";
export { type Diagnosis, diagnose } from "./judge/doctor.js";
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
export type { Generation } from "./problem/generated/generate-tests.js";
export { initWorkspace } from "./problem/scaffold.js";
export type { Case, Limits, Problem } from "./problem/types.js";
export {
  type SolutionResult,
  type TestEvent,
  type TestOptions,
  type TestReport,
  testWorkspace,
} from "./regress/test.js";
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
