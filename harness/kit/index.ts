// What a problem's own programs get when they import "tsjudge".

export * from "../format/api.js";
export { checker, interactor, partial, wrong } from "./checkers.js";
export { functionChecker } from "./function-checker.js";
export type { TokenReader } from "./tokens.js";
