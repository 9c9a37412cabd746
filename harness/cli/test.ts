import { renderJunit, testWorkspace } from "../commands/test-workspace.js";
import type { TestEvent } from "../regress/test-all.js";
import { renderAnnotations } from "../report/annotations.js";
import { isJudgeError } from "../report/junit.js";
import { PLAIN, paintVerdict, progressBar, safeLine } from "../report/terminal.js";
import { nameWidth, renderProblemHeading, renderSolutionRow, renderTestSummary } from "../report/test-text.js";
import { writeAtomically } from "../support/files.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, flagsToRepeat } from "./options.js";
import type { Screen } from "./screen.js";
import { onceOrWatching } from "./watching.js";

export const handle: Handler<Commands["test"]> = (args, context) => {
  const { screen } = context;
  const { filter: filters, tag: tags, problem, all, cache, junit } = args;
  const options = {
    ...commonOptions(args, context),
    filters,
    tags,
    problem,
    all,
    cache,
    failOnSkip: args["fail-on-skip"],
  };
  const flags = flagsToRepeat(args);
  const first: Record<string, string | undefined> = {};
  return onceOrWatching(args.watch, context, async (hooks) => {
    const report = await testWorkspace({
      ...options,
      ...hooks,
      first,
      onEvent: screen.json ? undefined : showGrid(screen),
    });
    for (const { path, verdict, failedCase } of report.solutions) if (verdict !== "CE") first[path] = failedCase;
    if (junit !== undefined) writeAtomically(junit, renderJunit(report, flags));
    screen.result(report, (style) => renderTestSummary(style, report, flags));
    if (process.env.GITHUB_ACTIONS === "true") {
      const style = { ...PLAIN, cwd: process.cwd() };
      for (const line of renderAnnotations(style, report, process.env.GITHUB_WORKSPACE || report.root, flags))
        screen.command(line);
    }
    if (report.solutions.some(isJudgeError)) return EXIT.judgeError;
    return report.ok ? EXIT.ok : EXIT.failed;
  });
};

function showGrid(screen: Screen): (event: TestEvent) => void {
  const { style } = screen;
  let paths: string[] = [];
  let width = 0;
  let done = 0;
  let problem: string | undefined;
  return (event) => {
    if (event.type === "prepare") return screen.status(`Preparing the cases of ${safeLine(event.problem)}…`);
    if (event.type === "early") {
      const { verdict, name } = event.result;
      screen.print(
        style.paint.dim(
          `failed last time: ${safeLine(event.path)} on ${safeLine(name)}, now ${paintVerdict(style, verdict)}`,
        ),
      );
    } else if (event.type === "start") {
      paths = event.paths;
      width = nameWidth(style, paths);
    } else {
      done++;
      if (problem !== event.result.problem)
        screen.print(renderProblemHeading(style, event.result.problem, event.title));
      problem = event.result.problem;
      screen.print(renderSolutionRow(style, event.result, event.cases, width));
    }
    screen.status(`${progressBar(style, done, paths.length)} ${done}/${paths.length} ${safeLine(paths[done] ?? "")}`);
  };
}
