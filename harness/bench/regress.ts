import { spawn } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { TestReport } from "../regress/test-all.js";
import { writeAtomically } from "../support/files.js";
import { formatDuration } from "../support/units.js";
import {
  AWK,
  bareNode,
  CLI,
  ENV,
  folderWith,
  HOTEL,
  hotelCases,
  median,
  medianMs,
  type Row,
  times,
  tsjudge,
  workspaceWith,
} from "./measure.js";

/** Five solutions and one case for each problem, so that the first, uncached run is bearable. */
function unchangedMs(problems: number, inAwk = false): number {
  const files: Record<string, string> = { ...AWK.settings, "lib.ts": "export const zero = 0;" };
  for (let problem = 0; problem < problems; problem++) {
    Object.assign(files, hotelCases(1, `problems/p${problem}/samples`), {
      [`problems/p${problem}/problem.json`]: '{ "timeLimit": "5s" }',
    });
    for (let n = 0; n < 5; n++)
      if (inAwk) files[`solutions/p${problem}/s${n}.awk`] = `${AWK.hotel("$1")}# ${problem} ${n}\n`;
      else
        files[`solutions/p${problem}/s${n}.ts`] =
          `import { zero } from "../../lib";\n${fs.readFileSync(HOTEL)}process.exitCode = zero; // ${problem} ${n}\n`;
  }
  return retestMs(files, 5 * problems);
}

/** A folder for each of 1,000 solutions, as oj leaves it or with the samples in a README. */
function unchangedInPlaceMs(layout: "oj" | "readme"): number {
  const files: Record<string, string> = {};
  for (let n = 0; n < 1000; n++) {
    if (layout === "oj") {
      Object.assign(files, hotelCases(1, `p${n}/test`), { [`p${n}/main.ts`]: `${fs.readFileSync(HOTEL)}// ${n}\n` });
      continue;
    }
    const story = "<p>Given a list of <code>nums</code>, return the sum of its elements.</p>\n".repeat(20);
    const example = `<pre><strong>Input:</strong> nums = [${n},1]\n<strong>Output:</strong> ${n + 1}</pre>`;
    files[`p${n}/README.md`] = `<h2><a href="https://leetcode.com/problems/p${n}">Sum</a></h2>${story}${example}`;
    files[`p${n}/p${n}.ts`] = `function sum${n}(nums: number[]): number {\n  return nums.reduce((a, b) => a + b);\n}\n`;
  }
  return retestMs(files, 1000);
}

function retestMs(files: Record<string, string>, count: number): number {
  const cwd = folderWith(files);
  tsjudge(cwd, ["test"]);
  const { solutions } = JSON.parse(tsjudge(cwd, ["test", "--json"])) as TestReport;
  if (solutions.length !== count || !solutions.every(({ cached }) => cached))
    throw new Error("Not every result was cached.");
  return medianMs(5, () => tsjudge(cwd, ["test"]));
}

async function saveToVerdictMs(): Promise<number> {
  const cwd = workspaceWith("acm-hotel");
  const file = `${cwd}/solutions/acm-hotel/a.ts`;
  fs.copyFileSync(HOTEL, file);
  const child = spawn(process.execPath, [CLI, "run", file, "--watch", "--samples-only"], {
    cwd,
    env: ENV,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let heard = (): void => {};
  child.stdout.on("data", (text) => /AC {2}1 of 1/.test(String(text)) && heard());
  const delays: number[] = [];
  for (let save = 0; save < 22; save++) {
    const verdict = new Promise<void>((resolve) => {
      heard = resolve;
    });
    const saved = performance.now();
    if (save > 0) writeAtomically(file, `${fs.readFileSync(HOTEL)}// ${save}\n`);
    await verdict;
    delays.push(performance.now() - saved);
    await sleep(150);
  }
  child.kill();
  return median(delays.slice(1));
}

export async function benchRegress(): Promise<Row[]> {
  const thousand = unchangedMs(200);
  const saved = await saveToVerdictMs();
  const startUps = saved / medianMs(21, bareNode);
  return [
    {
      work: "`test`, nothing changed, 1,000 solutions over 200 problems",
      measured: formatDuration(thousand),
      target: "under 1 s",
      met: thousand < 1000,
    },
    ...(["oj", "readme"] as const).map((layout) => {
      const ms = unchangedInPlaceMs(layout);
      const work = `The same in 1,000 folders of their own, with ${layout === "oj" ? "oj's `test/`" : "a README"}`;
      return { work, measured: formatDuration(ms), target: "about 1 s", met: ms < 1250 };
    }),
    {
      work: "From save to verdict on the sample, `--watch`",
      measured: `${formatDuration(saved)}; ${times(startUps)} a bare Node start-up`,
      target: "3×",
      met: startUps <= 3,
    },
  ];
}

export function benchRegressGrowth(): Row[] {
  const [thousand, tenThousand] = [unchangedMs(200, true), unchangedMs(2000, true)];
  return [
    {
      work: "`test`, nothing changed, 10,000 awk solutions",
      measured: `${formatDuration(tenThousand)}; ${times(tenThousand / thousand)} that of 1,000`,
      target: "10×",
      met: tenThousand <= 10 * thousand,
    },
  ];
}
