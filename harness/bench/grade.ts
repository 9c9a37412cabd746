import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { findOnPath } from "../build/toolchain.js";
import { formatBytes, formatDuration } from "../support/units.js";
import { AWK, bareRuns, CLI, folderWith, HOTEL, hotelCases, ROOT, type Row, run, timeMs, tsjudge } from "./measure.js";
import { precompile } from "./peers.js";

/** A problem `p` and a `class` of distinct TypeScript submissions, a third of them wrong. */
export function classOf(students: number, cases: number): string {
  const sources = [HOTEL, HOTEL, path.join(ROOT, "solutions/acm-hotel/floor-zero.ts")].map((file) =>
    fs.readFileSync(file, "utf8"),
  );
  const submission = (n: number): string => `${sources[n % 3]!.replace("% height)", "% 7)")}// ${n}\n`;
  return folderWith({
    ...hotelCases(cases, "p"),
    ...Object.fromEntries(Array.from({ length: students }, (_, n) => [`class/${n}.ts`, submission(n)])),
  });
}

export function benchGrade(): Row[] {
  const cwd = classOf(300, 20);
  const compiled = `${process.execPath} ${precompile(HOTEL, path.join(cwd, "a.cjs"))}`;
  // A sixth of the runs before and after, as the machine's speed drifts.
  const inputs = Array.from({ length: 1000 }, (_, n) => `p/${1 + (n % 20)}.in`);
  const floorMs = (): number => timeMs(() => bareRuns(cwd, compiled, inputs));
  const [before, ours, after] = [floorMs(), timeMs(() => tsjudge(cwd, ["grade", "class", "-p", "p"])), floorMs()];
  const share = (3 * (before + after)) / ours;
  return [
    {
      work: "Grade 300 TypeScript submissions on 20 cases",
      measured: `${formatDuration(ours)}; ${Math.round(100 * share)}% of the rate of bare Node`,
      target: "85%",
      met: share >= 0.85,
    },
  ];
}

export async function benchLargeClass(): Promise<Row[]> {
  const inTypeScript = Boolean(process.env.BENCH_TYPESCRIPT);
  const inAwk = Array.from({ length: 3000 }, (_, n) => [
    `class/${n}.awk`,
    `${AWK.hotel(n % 3 === 2 ? "7" : "$1")}# ${n}\n`,
  ]);
  const cwd = inTypeScript
    ? classOf(3000, 20)
    : folderWith({ ...AWK.settings, ...hotelCases(20, "p"), ...Object.fromEntries(inAwk) });
  run(cwd, ["/usr/bin/time", "-o", "peak", "-f", "%M", process.execPath, CLI, "grade", "class", "-p", "p"]);
  const peak = 1024 * Number(fs.readFileSync(path.join(cwd, "peak"), "utf8"));
  const report = path.join(cwd, "results/report.html");
  const browser = await chromium.launch({
    executablePath: findOnPath("chromium"),
    args: ["--disable-background-networking"],
  });
  const page = await browser.newPage();
  const started = performance.now();
  await page.goto(`file://${report}`);
  await page.locator("td.name").first().waitFor();
  const openMs = performance.now() - started;
  await browser.close();
  const measured = `harness at most ${formatBytes(peak)}; a report of ${formatBytes(fs.statSync(report).size)} opens in ${formatDuration(openMs)}`;
  return [
    {
      work: `Grade 3,000 ${inTypeScript ? "TypeScript" : "awk"} submissions on 20 cases`,
      measured,
      target: "300 MB",
      met: peak < 300e6,
    },
  ];
}
