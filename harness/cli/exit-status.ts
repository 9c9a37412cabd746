import type { Verdict } from "../problem/expectation.js";

export const EXIT = { ok: 0, failed: 1, badInput: 2, judgeError: 3, interrupted: 130 } as const;

export function exitStatusFor(verdict: Verdict): number {
  if (verdict === "JE") return EXIT.judgeError;
  return verdict === "AC" ? EXIT.ok : EXIT.failed;
}
