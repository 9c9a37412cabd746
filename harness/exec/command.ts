import path from "node:path";
import { SLOWEST_MACHINE } from "../support/fair-time.js";
import { DIST } from "../support/installation.js";
import { MIB } from "../support/text.js";
import type { Program, RunLimits } from "./types.js";

/** What Node or the JVM holds before the program allocates anything. */
const RUNTIME_MIB = 40;
/** The JVM refuses a larger stack. */
const LARGEST_STACK_KIB = 1024 * 1024;
/** A runtime must notice the end of its stack before the kernel does. */
const STACK_MARGIN_KIB = 1024;

/** How long a run may take in all, however much of that it is kept waiting. */
export const patienceMs = ({ wallMs }: RunLimits): number => Math.ceil(SLOWEST_MACHINE * wallMs);

export function stackKiB(limits: RunLimits): number {
  return Math.floor(Math.min(limits.memoryBytes / 1024, LARGEST_STACK_KIB)) + STACK_MARGIN_KIB;
}

/**
 * Runtimes size their heaps from the machine, and would pile up garbage far past the limit before collecting it.
 * These sizes make them collect in time, while live data may still fill nearly all of the limit.
 */
function sizesFor(limits: RunLimits, stackCeilingKiB: number): Record<string, number | string> {
  const memoryMiB = Math.floor(limits.memoryBytes / MIB);
  const youngMiB = Math.min(16, 2 ** Math.floor(Math.log2(Math.max(1, memoryMiB / 32))));
  const heapMiB = Math.max(16, memoryMiB - RUNTIME_MIB - 2 * youngMiB);
  return {
    memoryMiB,
    youngMiB,
    heapMiB,
    heapHex: (heapMiB * MIB).toString(16),
    stackKiB: Math.max(512, Math.min(stackKiB(limits), stackCeilingKiB) - STACK_MARGIN_KIB),
  };
}

/** The command line and a clean environment. Nothing of the user's, such as FORCE_COLOR, gets through. */
export function commandFor(
  program: Program,
  limits: RunLimits,
  place: { folder: string; stackCeilingKiB: number },
): { command: string[]; env: Record<string, string> } {
  const sizes = sizesFor(limits, place.stackCeilingKiB);
  const fill = (text: string): string => text.replace(/\{(\w+)\}/g, (whole, name) => String(sizes[name] ?? whole));
  const env: Record<string, string> = {
    PATH: "/usr/local/bin:/usr/bin:/bin",
    LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
    HOME: place.folder,
    TMPDIR: place.folder,
    ...(process.platform === "win32" && { TEMP: place.folder, TMP: place.folder }),
    // Node exits if it may not read its OpenSSL settings, and where those lie depends on how it was built.
    ...(process.platform === "linux" && { OPENSSL_CONF: "/dev/null" }),
  };
  for (const [name, value] of Object.entries(program.env)) env[name] = fill(value);
  const command = program.command.map(fill);
  if (program.script && process.platform !== "linux" && command[0] === process.execPath)
    command.splice(1, 0, `--require=${path.join(DIST, "as-on-judge.cjs")}`);
  return { command, env };
}

/** A command line as a program, for what needs no build. */
export function toolProgram(command: string[], reads: string[] = [], env: Record<string, string> = {}): Program {
  return { id: "", language: "", command, env, reads: [command[0]!, ...reads] };
}
