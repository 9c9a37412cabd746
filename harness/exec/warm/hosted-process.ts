import path from "node:path";
import { DIST } from "../../support/installation.js";
import { MIB } from "../../support/text.js";
import { stackKiB } from "../command.js";
import type { Executor } from "../executor.js";
import type { Resident } from "../resident.js";
import { residentLimits } from "../resident.js";
import type { Program, RunLimits, RunRequest } from "../types.js";
import type { Batch, WarmReply } from "./protocol.js";
import { NeedsRealProcess, outputBytesFor, WarmProcess, warnBytesFor } from "./warm-process.js";
import { decodeReply, encodeBatch } from "./wire.js";

const PYTHON_HOST = path.join(DIST, "warm-python");
/** For the host itself, and for its requests and replies. */
const EXTRA_MEMORY = 160 * MIB;
/** The host has no C library, shares a thread with the program, and must leave the program's vector registers alone. */
const NATIVE_FLAGS = [
  ...["-O2", "-ffreestanding", "-nostdlib", "-static-pie", "-fPIE", "-U_FORTIFY_SOURCE"],
  ...["-fno-stack-protector", "-fcf-protection=none", "-mgeneral-regs-only"],
];

export interface HostSettings {
  /** The name by which the program may open its input. */
  inputFile?: string;
  /** The folder that it was built into. */
  folder: string;
  /** It may take a seed from the processor itself, before its first system call that could differ between runs. */
  readsProcessor: boolean;
}

/** Why a program that is not a script cannot run warm. Undefined if that is worth trying. */
export function obstacleToHosting({ host }: Program): string | undefined {
  if (host === "pypy") return "the warm engine does not cover PyPy";
  if (host === "native" && (process.platform !== "linux" || process.arch !== "x64"))
    return "the warm engine for C and C++ needs Linux on x86-64";
  return process.platform === "win32" ? "the warm engine for Python does not cover Windows" : undefined;
}

/** Runs one C, C++ or Python program. */
export class HostedProcess extends WarmProcess {
  constructor(
    executor: Executor,
    program: Program,
    limits: RunLimits,
    readonly settings: HostSettings,
  ) {
    super(executor, program, limits);
  }

  protected async request(): Promise<RunRequest> {
    const { program, limits } = this;
    const { inputFile = "", folder, readsProcessor } = this.settings;
    const words = [program.command.at(-1)!, inputFile, outputBytesFor(limits), warnBytesFor(limits)].map(String);
    const isNative = program.host === "native";
    const host = isNative ? await this.#nativeHost() : PYTHON_HOST;
    const command = isNative
      ? [host, ...words, String(1024 * stackKiB(limits)), String(Number(readsProcessor))]
      : [...program.command.slice(0, -1), path.join(host, "tsjudge_host.py"), ...words, folder];
    // The native host keeps a copy of the memory that it has to put back, and Python's keeps the streams in files.
    const memoryBytes = (isNative ? 2 : 1) * limits.memoryBytes + EXTRA_MEMORY;
    return {
      program: { ...program, command, reads: [...program.reads, host] },
      limits: residentLimits(memoryBytes, outputBytesFor(limits) + 4 * MIB),
      role: isNative ? "host" : undefined,
    };
  }

  protected ask(resident: Resident, batch: Batch): Promise<WarmReply | undefined> {
    return resident.exchange(encodeBatch(batch), decodeReply);
  }

  async #nativeHost(): Promise<string> {
    const host = await this.executor.helper({ name: "warm host", flags: NATIVE_FLAGS });
    if ("path" in host) return host.path;
    throw new NeedsRealProcess(host.reason);
  }
}
