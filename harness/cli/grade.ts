import { grade } from "../commands/grade.js";
import type { GradeEvent } from "../grade/types.js";
import { renderGrading } from "../report/grade-text.js";
import { statOf } from "../support/files.js";
import { plural } from "../support/text.js";
import { formatDuration } from "../support/units.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions } from "./options.js";
import type { Screen } from "./screen.js";

const PLAIN_LINE_EVERY_MS = 15_000;

export const handleGrade: Handler<Commands["grade"]> = async (args, context) => {
  const { screen } = context;
  const { gradescope, cache } = args;
  const gradebook = await grade(args.submissions, {
    ...commonOptions(args, context),
    problems: (args.problem ?? []).flatMap((name) => (statOf(name) ? name : name.split(","))),
    out: args.out ?? (gradescope === undefined ? "results" : undefined),
    gradescope,
    cache,
    redis: args.redis,
    onEvent: showProgress(screen),
  }).catch((error: unknown) => {
    if (context.signal.aborted && cache !== false) screen.print("Stopped. The same command goes on from here.");
    throw error;
  });
  screen.result(gradebook, (style) => renderGrading(style, gradebook, gradebook.changes, gradebook.files));
  return gradebook.submissions.some(({ verdict }) => verdict === "JE") ? EXIT.judgeError : EXIT.ok;
};

function showProgress(screen: Screen): (event: GradeEvent) => void {
  let started = 0;
  let printedAt = performance.now();
  return (event) => {
    const now = performance.now();
    if (event.type === "intake") return screen.status(`Reading the files of ${plural(event.students, "student")}…`);
    const { done, total, judged } = event;
    // Stored results come at once, and say nothing of the pace.
    if (judged === 0) started = now;
    const secondsLeft = Math.ceil(((total - done) * (now - started)) / judged / 1000);
    const left = judged > 1 ? `, about ${formatDuration(1000 * secondsLeft)} left` : "";
    screen.progress(done, total, `programs${left}`);
    if (process.stdout.isTTY || now - printedAt < PLAIN_LINE_EVERY_MS) return;
    printedAt = now;
    screen.print(`${done}/${total} programs${left}`);
  };
}
