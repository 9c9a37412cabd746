/**
 * Any V8 flag makes Node discard the compiled code of its own modules, which adds a fifth to its start-up. The flags
 * matter only to a run that uses much memory or stack. So a small input is tried without them, and run again with them
 * if it turns out to be such a run.
 */
import fs from "node:fs";
import { MIB } from "../support/text.js";
import type { Measurement, Program, RunRequest } from "./types.js";

const LARGEST_INPUT_BYTES = 128 * 1024;
const MOST_MEMORY_BYTES = 80 * MIB;

const outgrown = new WeakSet<Program>();
const quickPrograms = new WeakMap<Program, Program>();

export function quickVersionOf(request: RunRequest): RunRequest | undefined {
  const { program, limits, input } = request;
  if (!program.quickCommand || outgrown.has(program) || limits.memoryBytes < 1.5 * MOST_MEMORY_BYTES) return undefined;
  if (input && fs.statSync(input).size > LARGEST_INPUT_BYTES) return undefined;
  if (!quickPrograms.has(program)) quickPrograms.set(program, { ...program, command: program.quickCommand });
  return { ...request, program: quickPrograms.get(program)!, limits: { ...limits, memoryBytes: MOST_MEMORY_BYTES } };
}

/** If it did, that program starts with its flags from then on. */
export function outgrewQuickStart({ program }: RunRequest, { ending, peakBytes, stderr }: Measurement): boolean {
  const tooLarge = (ending.kind === "stopped" && ending.reason === "memory") || (peakBytes ?? 0) > MOST_MEMORY_BYTES;
  if (!tooLarge && ending.kind !== "signalled" && !/stack/i.test(stderr)) return false;
  outgrown.add(program);
  return true;
}
