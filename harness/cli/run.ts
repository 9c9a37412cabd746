import { judge } from "../commands/judge.js";
import type { CaseResult, JudgeEvent } from "../judge/types.js";
import { firstFailure } from "../problem/expectation.js";
import { renderCaseRow } from "../report/case-text.js";
import { renderOutcome } from "../report/run-text.js";
import { fit, safeLine, widest } from "../report/terminal.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { exitStatusFor } from "./exit-status.js";
import { commonOptions, flagsToRepeat } from "./options.js";
import type { Screen } from "./screen.js";
import { onceOrWatching } from "./watching.js";

export const handleRun: Handler<Commands["run"]> = async (args, context) => {
  if (args.input !== undefined || args.inspect !== undefined)
    return (await import("./run-input.js")).handleRunOnInput(args, context);
  const { screen } = context;
  const options = { ...commonOptions(args, context), problem: args.problem, all: args.all };
  let first: string | undefined;
  return onceOrWatching(args.watch && { narrows: "case" }, context, async (hooks, { onlyFailed }) => {
    const only = (onlyFailed && first) || args.case;
    const judgement = await judge(args.file, {
      ...options,
      ...hooks,
      first,
      case: only,
      onEvent: showProgress(screen, args.file),
    });
    if (judgement.verdict !== "CE") first = firstFailure(judgement.cases)?.name;
    screen.result(judgement, (style) => renderOutcome(style, judgement, args.file, flagsToRepeat(args)));
    return exitStatusFor(judgement.verdict);
  });
};

function showProgress(screen: Screen, file: string): (event: JudgeEvent) => void {
  const { style } = screen;
  let start: JudgeEvent & { type: "start" };
  let nameWidth = 0;
  let done = 0;
  const rowOf = (result: CaseResult): string => renderCaseRow(style, result, start.limits, nameWidth);
  return (event) => {
    if (event.type === "start") {
      start = event;
      nameWidth = widest(event.cases.map(safeLine));
      screen.print(fit(`${style.paint.bold(safeLine(file))} on ${safeLine(event.title)}`, style.width));
    } else if (event.type === "early") {
      screen.print([style.paint.dim("failed last time:"), rowOf(event.result), ""]);
    } else {
      done++;
      screen.print(rowOf(event.result));
    }
    screen.progress(done, start.cases.length, start.cases[done]);
  };
}
