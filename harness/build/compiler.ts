import fs from "node:fs";
import { toolProgram } from "../exec/command.js";
import { describeEnding, succeeded } from "../exec/describe.js";
import type { Executor } from "../exec/executor.js";
import type { Run } from "../exec/slot.js";
import type { RunLimits } from "../exec/types.js";
import { MachineError } from "../support/errors.js";
import { MIB } from "../support/text.js";
import type { Failure } from "./types.js";

export const COMPILE_LIMITS: RunLimits = {
  cpuMs: 60_000,
  wallMs: 90_000,
  memoryBytes: 2048 * MIB,
  outputBytes: 512 * MIB,
};

const LONGEST_MESSAGE = 8000;

export type CompilerFailure = Pick<Failure, "message" | "transient">;

export interface CompilerCall {
  command: string[];
  env?: Record<string, string>;
  work: string;
  limits: RunLimits;
  /** For a stranger's source: all that the compiler may touch, besides the system's tools and `work`. */
  confined?: { reads: string[]; writes: string[] };
}

/** Runs a compiler under limits. Returns why it failed, if it did. */
export function runCompiler(executor: Executor, call: CompilerCall): Promise<CompilerFailure | undefined> {
  // Compilers find their linkers on PATH, and on macOS their headers in SDKROOT.
  const { PATH = "", SDKROOT } = process.env;
  const env = { PATH, ...(SDKROOT && { SDKROOT }), ...call.env };
  const program = toolProgram(call.command, call.confined?.reads, env);
  return executor.withSlot(async (slot) => {
    const run = await slot.run({
      program,
      limits: call.limits,
      cwd: call.work,
      role: call.confined ? "compiler" : "trusted",
      writes: call.confined?.writes,
    });
    return succeeded(run) ? undefined : readFailure(run);
  });
}

function readFailure(run: Run): CompilerFailure {
  const { ending } = run;
  const said = `${run.outputBytes < MIB ? fs.readFileSync(run.output, "utf8") : ""}${run.stderr}`.trimEnd();
  const killed =
    ending.kind === "signalled" ? ending.signal === "SIGKILL" : /^\S+: fatal error: Killed signal/m.test(said);
  if (killed && ending.kind !== "stopped")
    throw new MachineError(
      "The compiler was killed, as happens when the machine runs out of memory. Free some, or lower --jobs.",
    );
  const message = said.slice(0, LONGEST_MESSAGE);
  if (ending.kind === "exited" && said) return { message };
  return { message: `The compiler ${describeEnding(run)}.\n${message}`.trimEnd(), transient: true };
}

/** Fills in `{name}`. A list stands for as many arguments; unknown names are left for the limits to fill. */
export function expand(template: string[], values: Record<string, string | string[]>): string[] {
  return template.flatMap((word) => {
    if (!word.includes("{")) return word;
    const list = values[word.slice(1, -1)];
    if (Array.isArray(list) && word.startsWith("{")) return list;
    return word.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
  });
}
