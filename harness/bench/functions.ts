// The same work as a function and as a program that reads stdin.

import type { StressResult } from "../search/results.js";
import { groupDigits } from "../support/text.js";
import { folderWith, inTurns, type Row, times, tsjudge } from "./measure.js";

const FORMAT = `import { format, int } from "tsjudge";
export default format().line({ n: int(1, 15) }).row("a", "n", int(-99, 99))`;
const SOURCES = {
  ts: [
    "function best(a: number[]): number { let top = 0, run = 0; for (const x of a) top = Math.max(top, (run = Math.max(0, run + x))); return top; }",
    'console.log(best(require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).slice(1).map(Number)));',
  ],
  py: [
    "def best(a):\n    top = run = 0\n    for x in a:\n        run = max(0, run + x)\n        top = max(top, run)\n    return top",
    "input()\nprint(best(map(int, input().split())))",
  ],
};

function rateIn(cwd: string, ending: string): number {
  const args = ["stress", `a.${ending}`, "--against", `b.${ending}`, "-p", ".", "--max-size", "15", "--time", "5s"];
  const { rounds, elapsedMs } = JSON.parse(tsjudge(cwd, [...args, "--json"])) as StressResult;
  return (1000 * rounds) / elapsedMs;
}

export function benchFunctions(): Row[] {
  return Object.entries(SOURCES).map(([ending, [definition, main]]) => {
    const copies = (source: string): Record<string, string> => ({ [`a.${ending}`]: source, [`b.${ending}`]: source });
    const called = folderWith({
      ...copies(definition!),
      "problem.json": '{ "function": "best" }',
      "format.ts": `${FORMAT}.asArguments("a");`,
    });
    const piped = folderWith({ ...copies(`${definition}\n${main}`), "format.ts": FORMAT });
    const { ours, theirs, ratio } = inTurns(
      3,
      () => rateIn(called, ending),
      () => rateIn(piped, ending),
    );
    return {
      work: `Stress, a function in .${ending}`,
      measured: `${groupDigits(Math.round(ours))} rounds a second; on stdin ${groupDigits(Math.round(theirs))}; ${times(ratio)}`,
      target: "0.5×",
      met: ratio >= 0.5,
    };
  });
}
