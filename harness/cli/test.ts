import { resolve } from "node:path";
import { renderJunit, testWorkspace } from "../commands/test-workspace.js";
import type { TestEvent } from "../regress/test-all.js";
import { renderAnnotations } from "../report/annotations.js";
import { isJudgeError } from "../report/junit.js";
import { PLAIN, paintVerdict, safeLine } from "../report/terminal.js";
import { nameWidth, renderProblemHeading, renderSolutionRow, renderTestSummary } from "../report/test-text.js";
import { writeAtomically } from "../support/files.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, flagsToRepeat } from "./options.js";
import type { Screen } from "./screen.js";
import { onceOrWatching } from "./watching.js";

/** With more solutions than this, only the failures and the counts are shown. */
const MOST_ROWS = 150;
const MOST_ROWS_IN_PLACE = 20;

export const handleTest: Handler<Commands["test"]> = (args, context) => {
  const { screen } = context;
  const { filter: filters, tag: tags, problem, all, cache, junit, "fail-on-skip": failOnSkip } = args;
  const options = { ...commonOptions(args, context), filters, tags, problem, all, cache, failOnSkip };
  const flags = flagsToRepeat(args);
  let failed: string[] = [];
  const first: Record<string, string | undefined> = {};
  return onceOrWatching(args.watch && { narrows: "solutions" }, context, async (hooks, { onlyFailed, filter }) => {
    const chosen = onlyFailed && failed.length > 0 ? failed : filter ? [filter] : filters;
    let isShort = false;
    const grid = showGrid(screen, () => isShort);
    const onEvent = screen.json
      ? undefined
      : (event: TestEvent): void => {
          if (event.type === "start")
            isShort = !args.verbose && event.paths.length > (event.inPlace ? MOST_ROWS_IN_PLACE : MOST_ROWS);
          grid(event);
        };
    const report = await testWorkspace({ ...options, ...hooks, filters: chosen, first, onEvent });
    failed = report.solutions.flatMap(({ path, status }) => (status === "failed" ? resolve(report.root, path) : []));
    for (const { path, verdict, failedCase } of report.solutions) if (verdict !== "CE") first[path] = failedCase;
    if (junit !== undefined) writeAtomically(junit, renderJunit(report, flags));
    screen.result(report, (style) => renderTestSummary(style, report, flags, isShort));
    const checkout = process.env.GITHUB_WORKSPACE || report.root;
    if (process.env.GITHUB_ACTIONS === "true")
      screen.command(renderAnnotations({ ...PLAIN, cwd: process.cwd() }, report, checkout, flags));
    if (report.solutions.some(isJudgeError)) return EXIT.judgeError;
    if (report.solutions.some(({ fault }) => fault)) return EXIT.badInput;
    return report.ok ? EXIT.ok : EXIT.failed;
  });
};

function showGrid(screen: Screen, isShort: () => boolean): (event: TestEvent) => void {
  const { style } = screen;
  let paths: string[] = [];
  let width = 0;
  let done = 0;
  let problem: string | undefined;
  return (event) => {
    if (event.type === "prepare") return screen.status(`Preparing the cases of ${safeLine(event.problem)}…`);
    if (event.type === "early") {
      const { verdict, name } = event.result;
      const what = `${safeLine(event.path)} on ${safeLine(name)}, now ${paintVerdict(style, verdict)}`;
      screen.print(style.paint.dim(`failed last time: ${what}`));
    } else if (event.type === "start") {
      paths = event.paths;
      width = nameWidth(style, paths);
    } else if (isShort()) done++;
    else {
      done++;
      if (problem !== event.result.problem)
        screen.print(renderProblemHeading(style, event.result.problem, event.title));
      problem = event.result.problem;
      screen.print(renderSolutionRow(style, event.result, event.cases, width));
    }
    screen.progress(done, paths.length, paths[done]);
  };
}
