import os from "node:os";
import { errorMessage, forUser, InputError, JudgeError, machineFault } from "../support/errors.js";
import type { Context, Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { parseArguments } from "./parse.js";
import { Screen } from "./screen.js";

const HANDLERS: { [Name in keyof Commands]: () => Promise<Handler<Commands[Name]>> } = {
  run: async () => (await import("./run.js")).handleRun,
  test: async () => (await import("./test.js")).handleTest,
  stress: async () => (await import("./search.js")).handleStress,
  shrink: async () => (await import("./search.js")).handleShrink,
  slowest: async () => (await import("./slowest.js")).handleSlowest,
  grade: async () => (await import("./grade.js")).handleGrade,
  worker: async () => (await import("./worker.js")).handleWorker,
  audit: async () => (await import("./audit.js")).handleAudit,
  gen: async () => (await import("./format.js")).handleGen,
  validate: async () => (await import("./format.js")).handleValidate,
  draft: async () => (await import("./format.js")).handleDraft,
  bundle: async () => (await import("./bundle.js")).handleBundle,
  record: async () => (await import("./record.js")).handleRecord,
  init: async () => (await import("./create.js")).handleInit,
  new: async () => (await import("./create.js")).handleNew,
  add: async () => (await import("./add.js")).handleAdd,
  import: async () => (await import("./create.js")).handleImport,
  export: async () => (await import("./export.js")).handleExport,
  listen: async () => (await import("./listen.js")).handleListen,
  doctor: async () => (await import("./doctor.js")).handleDoctor,
};

const argv = process.argv.slice(2);
const interruption = new AbortController();
let interruptedStatus = 0;

function interrupt(signal: NodeJS.Signals): void {
  interruptedStatus = 128 + os.constants.signals[signal];
  if (interruption.signal.aborted) process.exit(interruptedStatus);
  interruption.abort();
}

function reportFailure(cause: unknown, screen: Screen): number {
  screen.status("");
  if (interruption.signal.aborted) return interruptedStatus;
  const error = forUser(cause);
  const known = error instanceof InputError || error instanceof JudgeError;
  const detail = process.env.TSJUDGE_DEBUG
    ? (error as Error).stack
    : `${errorMessage(error)}. Set TSJUDGE_DEBUG=1 to see where.`;
  // A URL given in the wrong place would be quoted, password and all.
  const message = (known ? error.message : `tsjudge itself failed: ${detail}`).replace(/(rediss?:\/+)\S*@/g, "$1…@");
  const isInput = error instanceof InputError;
  screen.error(message, isInput ? "error" : "judge error (JE)");
  screen.result({ ok: false, ...(!isInput && { verdict: "JE", cases: [] }), error: message }, () => []);
  return isInput ? EXIT.badInput : EXIT.judgeError;
}

async function main(context: Context): Promise<number> {
  const call = await parseArguments(argv);
  if (!call) return EXIT.ok;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, interrupt);
  const handle = await HANDLERS[call.name]();
  return handle(call.args as never, context);
}

const screen = new Screen(argv.some((word) => word === "--json" || word === "--json=true"));
/** Exits outright once all is written, so that no stray timer or socket can keep a finished command alive. */
async function exit(status: number): Promise<never> {
  await screen.finish();
  const { writeFailure } = screen;
  if (!writeFailure) process.exit(status);
  screen.error(
    `The report could not be written to stdout. ${machineFault(writeFailure)?.message ?? errorMessage(writeFailure)}`,
  );
  await screen.finish();
  process.exit(EXIT.judgeError);
}

// A library can fail outside any call to it, as esbuild does when its process cannot be started.
const crashed = new Promise<never>((_, reject) => process.on("uncaughtException", reject));
void Promise.race([main({ screen, signal: interruption.signal }), crashed])
  .catch((error: unknown) => reportFailure(error, screen))
  .then(exit);
