// What the harness and a checker.ts or interactor.ts agree on.

/** The first argument. Then come the paths of the input, the answer and the output; with none, all three are JSON on stdin. */
export const KIT_FLAG = "--tsjudge";
/** In its place, in an exported package. Then come the input, the answer and the feedback folder, and the output is on stdin. */
export const ICPC_FLAG = "--icpc";
/** Leads the line that holds the verdict as JSON. */
export const VERDICT_MARK = "\x1etsjudge ";
export const ACCEPTED = 42;
export const REJECTED = 43;
