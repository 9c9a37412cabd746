import { grade, listSubmissions } from "../commands/grade.js";
import type { GradebookOptions, GradeEvent } from "../grade/options.js";
import { renderGrading, renderListing } from "../report/grade-text.js";
import { statOf } from "../support/files.js";
import { plural } from "../support/text.js";
import { formatDuration, parseDuration } from "../support/units.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, optional } from "./options.js";
import type { Screen } from "./screen.js";
import { askYesOrNo } from "./stdin.js";

const SEARCH_TIME = "3s";
const PLAIN_LINE_EVERY_MS = 15_000;

export const handleGrade: Handler<Commands["grade"]> = async (args, context) => {
  const { screen } = context;
  const { gradescope, cache, roster, column, adjust, late, due, only, reveal, starter, similar, visibility, redis } =
    args;
  const options = {
    ...commonOptions(args, context),
    problems: (args.problem ?? []).flatMap((name) => (statOf(name) ? name : name.split(","))),
    ...{ roster, column, adjust, late, due },
    onEvent: showProgress(screen),
  };
  if (args["dry-run"]) {
    const listing = await listSubmissions(args.submissions, { ...options, single: gradescope !== undefined });
    screen.result(listing, (style) => renderListing(style, listing));
    return EXIT.ok;
  }
  const searchTime = args.counterexamples === undefined ? undefined : args.counterexamples || SEARCH_TIME;
  const canAsk = process.stdin.isTTY && process.stdout.isTTY && !screen.json;
  const gradebook = await grade(args.submissions, {
    ...options,
    visibility: visibility as GradebookOptions["visibility"],
    ...{ gradescope, cache, redis, only, reveal, starter, similar },
    out: args.out ?? (gradescope === undefined ? "results" : undefined),
    counterexampleMs: optional(searchTime, "--counterexamples", parseDuration),
    confirm: canAsk ? (doubt) => askYesOrNo(context, doubt, "Grade it all the same?") : undefined,
  }).catch((error: unknown) => {
    if (context.signal.aborted && cache !== false) screen.print("Stopped. The same command goes on from here.");
    throw error;
  });
  screen.result(gradebook, (style) => renderGrading(style, gradebook, gradebook.changes, gradebook.files));
  return gradebook.submissions.some(({ score }) => score === null) ? EXIT.judgeError : EXIT.ok;
};

function showProgress(screen: Screen): (event: GradeEvent) => void {
  let started = 0;
  let printedAt = performance.now();
  return (event) => {
    const now = performance.now();
    if (event.type === "intake") return screen.status(`Reading the files of ${plural(event.students, "student")}…`);
    if (event.type === "search") return screen.progress(event.done, event.total, "counterexamples");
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
