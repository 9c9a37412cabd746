import fs from "node:fs";
import type { Duplex, Readable, Writable } from "node:stream";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { execa, type Options, type ResultPromise } from "execa";
import { sum } from "../support/collections.js";
import { MachineError, machineFault } from "../support/errors.js";
import { withinFairTime } from "../support/fair-time.js";
import { capturedText, emptyCapture, keep } from "./capture.js";
import { CHANNEL } from "./channel.js";
import { patienceMs, stackKiB } from "./command.js";
import { signalName } from "./launcher.js";
import { SAMPLE_EVERY_MS, sampleTree, WaitingTime } from "./portable-sample.js";
import type { Ending, Launch, Measurement, StopReason } from "./types.js";

export const HAS_SHELL = process.platform !== "win32";
const FLUSH_MS = 200;

/**
 * A shell does what Node cannot. It sets the stack and file limits, puts real pipes where Node has sockets, and
 * reports the exit status and CPU time on descriptor 3. Descriptor 4 stays open as long as the harness lives: when it
 * closes, a waiting subshell kills the whole group.
 */
function wrapperScript({ limits }: Launch, piped: boolean): string {
  const program = '{ "$@" 2>&1 >&5 3>&- 5>&-; echo $? >&3; times >&3; echo end >&3; } 2>/dev/null | cat >&2 5>&-';
  return [
    "{ read -r _ <&4; kill -9 0; } >/dev/null 2>&1 3>&- & exec 4>&-",
    `ulimit -c 0; ulimit -s ${stackKiB(limits)} 2>/dev/null || ulimit -s "$(ulimit -Hs)"`,
    `ulimit -f ${Math.floor(limits.outputBytes / 512) + 1} 2>/dev/null`,
    piped ? `cat | { ${program}; } 5>&1 | cat` : `{ ${program}; } 5>&1`,
  ].join("\n");
}

/** On Windows, the libraries of C, Python and Java write CR LF where the program wrote LF. */
function undoTextMode(file: string): void {
  const text = fs.readFileSync(file, "latin1");
  if (text.includes("\r\n")) fs.writeFileSync(file, text.replaceAll("\r\n", "\n"), "latin1");
}

/** One program under execa, watched by sampling. */
export class PortableProcess {
  readonly ended: Promise<Measurement>;
  readonly #child: ResultPromise;
  readonly #launch: Launch;
  readonly #output: number | undefined;
  readonly #outputFile: string | undefined;
  #stopReason: StopReason | undefined;
  #running = true;
  #sampled = { cpuMs: null as number | null, residentBytes: 0, pids: [] as number[] };
  #pipedBytes = 0;
  #isActive = true;
  readonly #waiting = new WaitingTime();
  /** The other side of a dialogue. */
  partner: PortableProcess | undefined;

  /** Without an `output` file, stdin and stdout are left for the caller to connect. */
  constructor(launch: Launch, output?: string, withChannel = false) {
    if (!fs.existsSync(launch.command[0]!)) {
      throw new MachineError(`A program could not be started (${launch.command[0]} is missing).`);
    }
    this.#launch = launch;
    if (output) fs.rmSync(output, { force: true });
    const files = output ? [fs.openSync(launch.input, "r"), fs.openSync(output, "wx")] : undefined;
    this.#output = files?.[1];
    this.#outputFile = output;
    const wrapper = HAS_SHELL ? ["/bin/sh", "-c", wrapperScript(launch, !output), "sh"] : [];
    const [file, ...args] = [...wrapper, ...launch.command];
    this.#child = execa(file!, args, {
      cwd: launch.cwd,
      env: HAS_SHELL ? launch.env : { ...launch.env, SystemRoot: process.env.SystemRoot, PATH: process.env.PATH },
      extendEnv: false,
      stdio: [...(files ?? ["pipe", "pipe"]), "pipe", "pipe", "pipe", ...(withChannel ? ["ignore", "pipe"] : [])],
      detached: HAS_SHELL,
      buffer: false,
      reject: false,
    } as unknown as Options) as ResultPromise;
    if (files) fs.closeSync(files[0]!);
    this.#child.stdin?.on("error", () => {});
    this.#child.stdout?.on("data", (piece: Buffer) => {
      this.#pipedBytes += piece.length;
    });
    this.ended = this.#supervise();
  }

  get stdin(): Writable {
    return this.#child.stdin!;
  }

  get stdout(): Readable {
    return this.#child.stdout!;
  }

  get channel(): Duplex {
    return this.#child.stdio.at(CHANNEL) as unknown as Duplex;
  }

  stop(reason: StopReason): void {
    if (!this.#running) return;
    this.#stopReason ??= reason;
    this.#kill();
  }

  #kill(): void {
    const { pid } = this.#child;
    if (!HAS_SHELL || !pid) return void this.#child.kill("SIGKILL");
    // The sampled ids reach children that left the group.
    for (const target of [-pid, ...this.#sampled.pids]) {
      try {
        process.kill(target, "SIGKILL");
      } catch {
        // Already gone.
      }
    }
  }

  #outputBytes(): number {
    return this.#output === undefined ? this.#pipedBytes : fs.fstatSync(this.#output).size;
  }

  async #watch(started: number): Promise<void> {
    const { limits } = this.#launch;

    for (await sleep(SAMPLE_EVERY_MS); this.#running; await sleep(SAMPLE_EVERY_MS)) {
      // Node runs timers for as long as any is due, so the samples of many runs could keep it from reading their pipes.
      await nextTurn();
      const sample = await sampleTree(this.#child.pid ?? 0);
      if (!this.#running) return;
      if (sample && !this.#stopReason) this.#sampled = sample;
      this.#isActive = sample?.isActive ?? false;
      const elapsedMs = performance.now() - started;
      this.#waiting.add(
        elapsedMs,
        sample?.cpuMs ?? 0,
        [this, this.partner ?? this].some((side) => side.#running && side.#isActive),
      );
      if (this.#sampled.residentBytes > limits.memoryBytes) this.stop("memory");
      if ((this.#sampled.cpuMs ?? 0) > limits.cpuMs) this.stop("cpu");
      if (elapsedMs - this.#waiting.totalMs > limits.wallMs) this.stop("wall");
      if (elapsedMs > patienceMs(limits)) this.stop("busy");
      if (this.#outputBytes() > limits.outputBytes) this.stop("output");
    }
  }

  async #supervise(): Promise<Measurement> {
    const child = this.#child;
    const started = performance.now();
    const stderr = emptyCapture();
    child.stderr?.on("data", (piece: Buffer) => keep(stderr, piece));
    const exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
    let report = "";
    const reported = new Promise((resolve) => {
      (child.stdio?.[3] as Readable | undefined)?.on("data", (piece: Buffer) => {
        report += piece;
        if (report.endsWith("end\n")) resolve(undefined);
      });
    });
    void this.#watch(started);
    await Promise.race([reported, exited]);
    const wallMs = performance.now() - started;
    this.#running = false;
    child.stdin?.end();
    await withinFairTime(FLUSH_MS, exited, () => {});
    this.#kill();
    await withinFairTime<unknown>(FLUSH_MS, child, () => {});
    for (const stream of child.stdio ?? []) stream?.destroy();
    const outputBytes = this.#outputBytes();
    if (this.#output !== undefined) fs.closeSync(this.#output);
    if (!HAS_SHELL && this.#outputFile && this.#launch.command[0] !== process.execPath && !this.#stopReason)
      undoTextMode(this.#outputFile);
    if (child.pid === undefined) {
      const failure = await child;
      throw (
        machineFault(failure, "starting a program") ??
        new MachineError(`A program could not be started (${failure.message}).`)
      );
    }

    const [status, , times] = report.split("\n");
    // The shell reports on every program that it starts.
    if (HAS_SHELL && !status && !this.#stopReason && child.exitCode !== null)
      throw new MachineError(`A program could not be started (${capturedText(stderr).trim()}).`);
    const spans = [...(times ?? "").matchAll(/(\d+)m([\d.]+)s/g)];
    const seconds = sum(spans.map((span) => 60 * Number(span[1]) + Number(span[2])));
    // See as-on-judge.ts.
    const [, ownMs, ownKiB] = /^used (\d+) ms (\d+) KiB/.exec(report) ?? [];
    const said = capturedText(stderr);
    return {
      ending: this.#ending(HAS_SHELL && status ? Number(status) : child.exitCode),
      cpuMs: ownMs ? Number(ownMs) : spans.length === 2 ? Math.round(seconds * 1000) : this.#sampled.cpuMs,
      wallMs,
      waitedMs: this.#waiting.totalMs,
      // A sample misses the peak, so it is a figure only where it is what stopped the run.
      peakBytes: this.#stopReason === "memory" ? this.#sampled.residentBytes : 1024 * Number(ownKiB) || null,
      outputBytes,
      stderr: HAS_SHELL ? said : said.replaceAll("\r\n", "\n"),
    };
  }

  #ending(status: number | null): Ending {
    if (this.#stopReason) return { kind: "stopped", reason: this.#stopReason };
    if (status === null) return { kind: "signalled", signal: this.#child.signalCode ?? "SIGKILL" };
    const bySignal = HAS_SHELL && status > 128 && status < 160;
    return bySignal ? { kind: "signalled", signal: signalName(status - 128) } : { kind: "exited", status };
  }
}
