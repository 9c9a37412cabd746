import { type TestEvent, testWorkspace } from "../regress/test.js";
import { progressBar, safeLine } from "../report/terminal.js";
import { nameWidth, renderProblemHeading, renderSolutionRow, renderTestSummary } from "../report/test-text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, flagsToRepeat } from "./options.js";
import type { Screen } from "./screen.js";

export const handle: Handler<Commands["test"]> = async (args, context) => {
  const { screen } = context;
  const report = await testWorkspace({
    ...commonOptions(args, context),
    filters: args.filter,
    problem: args.problem,
    all: args.all,
    failOnSkip: args["fail-on-skip"],
    onEvent: screen.json ? undefined : showGrid(screen),
  });
  screen.result(report, (style) => renderTestSummary(style, report, flagsToRepeat(args)));
  if (report.solutions.some(({ verdict }) => verdict === "JE")) return EXIT.judgeError;
  return report.ok ? EXIT.ok : EXIT.failed;
};

function showGrid(screen: Screen): (event: TestEvent) => void {
  const { style } = screen;
  let paths: string[] = [];
  let width = 0;
  let done = 0;
  let problem: string | undefined;
  return (event) => {
    if (event.type === "start") {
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
