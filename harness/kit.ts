// What a problem's own programs get when they import "tsjudge".

export { checker, interactor, partial, wrong } from "./compare/kit/referees.js";
export type { TokenReader } from "./compare/kit/tokens.js";
export * from "./format/api.js";
