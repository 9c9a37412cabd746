import fs from "node:fs";
import os from "node:os";
import { forwardAbort, onAbort } from "../support/abort.js";
import { Cache, cacheDeleted } from "../support/cache.js";
import { remember } from "../support/collections.js";
import { InputError, JudgeError, MachineError, machineFault } from "../support/errors.js";
import { TemporaryFolder } from "../support/temporary.js";
import type { Helper, Obtained } from "./helper-build.js";
import { obtainHelper } from "./helper-build.js";
import { launcherRunner } from "./launcher.js";

import { Resident } from "./resident.js";
import { RunFolder } from "./run-folder.js";
import { Sandbox } from "./sandbox/policy.js";
import { Secrets } from "./sandbox/secrets.js";
import { launchFor, Slot } from "./slot.js";
import { countOomKills } from "./system-limits.js";
import type { Runner, RunRequest } from "./types.js";

export interface ExecutorOptions {
  /** How many programs may run at once. Default: the number of cores. */
  jobs?: number;
  /** Default: the TSJUDGE_RUNNER variable, or else the launcher where it can be had. */
  runner?: "launcher" | "portable";
  /** Confine solutions where the kernel can. Default: true. */
  sandbox?: boolean;
}

/** How another process makes an executor that confines programs in the same way, and whose files go with this one's. */
export interface Delegation extends ExecutorOptions {
  cacheFolder: string;
  secrets: string[];
  temporaryFolder: string;
}

interface Waiter {
  alone: boolean;
  admit: () => void;
}

/** Hands out slots, first come first served. Nothing starts until one is asked for, or after `stop`. */
export class Executor {
  readonly jobs: number;
  readonly #stopping = new AbortController();
  /** Aborted by `stop` and by `close`. */
  readonly signal: AbortSignal = this.#stopping.signal;
  readonly #residents = new Set<Promise<unknown>>();
  readonly #wanted: string | undefined;

  readonly #idle: Slot[] = [];
  readonly #inUse = new Set<Slot>();
  readonly #waiting: Waiter[] = [];
  readonly #secrets = new Secrets();
  readonly #confines: boolean;
  readonly #helpers = new Map<string, Promise<Obtained>>();
  #sandbox: Sandbox | undefined;
  #busy = 0;
  #runner: Promise<Runner> | undefined;
  #temporary: TemporaryFolder | undefined;

  constructor(
    private readonly cache: Cache,
    options: ExecutorOptions = {},
  ) {
    this.jobs = options.jobs ?? os.availableParallelism();
    if (!Number.isInteger(this.jobs) || this.jobs < 1 || this.jobs > 1024) {
      throw new InputError(`--jobs is ${this.jobs}. Give a whole number from 1 to 1024.`);
    }

    this.#confines = options.sandbox ?? true;
    for (const place of [cache.folder, os.homedir(), os.tmpdir()]) this.protect(place);
    this.#wanted = options.runner ?? (process.env.TSJUDGE_RUNNER || undefined);
    if (this.#wanted && this.#wanted !== "launcher" && this.#wanted !== "portable") {
      throw new InputError(`The runner is "${this.#wanted}". Choose launcher or portable.`);
    }
  }

  static delegated({ cacheFolder, secrets, temporaryFolder, ...options }: Delegation): Executor {
    const executor = new Executor(new Cache(cacheFolder), options);
    executor.#temporary = new TemporaryFolder(temporaryFolder);
    for (const place of secrets) executor.protect(place);
    return executor;
  }

  delegate(jobs: number): Delegation {
    const places = { cacheFolder: this.cache.folder, temporaryFolder: this.temporary.folder };
    return {
      jobs,
      runner: this.#wanted as Delegation["runner"],
      sandbox: this.#confines,
      secrets: this.#secrets.places,
      ...places,
    };
  }

  get temporary(): TemporaryFolder {
    this.signal.throwIfAborted();
    this.#temporary ??= new TemporaryFolder();
    return this.#temporary;
  }

  runner(): Promise<Runner> {
    if (!this.#runner) this.signal.throwIfAborted();
    this.#runner ??= this.#chooseRunner();
    return this.#runner;
  }

  helper(helper: Helper): Promise<Obtained> {
    return remember(this.#helpers, helper.name, () => obtainHelper(this.cache, helper));
  }

  /** Keeps a file or folder from confined programs, even if it lies within their runtime's. */
  protect(place: string): void {
    this.#secrets.add(place);
  }

  /** Undefined if runs are not confined. */
  async sandbox(): Promise<Sandbox | undefined> {
    const { landlockVersion } = await this.runner();
    if (this.#confines && landlockVersion > 0) this.#sandbox ??= new Sandbox(landlockVersion, this.#secrets);
    return this.#sandbox;
  }

  /** Why runs cannot be confined on this machine, if they cannot. */
  async sandboxObstacle(): Promise<string | undefined> {
    const { landlockVersion, fallbackReason } = await this.runner();
    if (landlockVersion > 0) return undefined;
    return fallbackReason
      ? `the portable runner is in use (${fallbackReason})`
      : "it needs Landlock and seccomp, on x86-64 or arm64 with Linux 5.13 or later";
  }

  /** Waits for a free slot or, with `alone`, until nothing else runs. `work` must not ask for another. */
  async withSlot<T>(
    work: (slot: Slot) => Promise<T>,
    { alone = false, signal }: { alone?: boolean; signal?: AbortSignal } = {},
  ): Promise<T> {
    const runner = await this.runner();
    await this.sandbox();
    await this.#waitForTurn(alone);
    let slot: Slot | undefined;
    const stopListening = onAbort(signal, () => slot?.cancel(signal!.reason));
    try {
      for (const stopped of [this.signal, signal]) stopped?.throwIfAborted();
      // A repeat gets the disk to itself too.
      if (alone) for (const idle of this.#idle) idle.removeFiles();
      slot = this.#idle.pop()?.reset() ?? new Slot(runner.openSupervisor(), this.temporary, this.#sandbox);
      this.#inUse.add(slot);
      const result = await work(slot);
      this.#idle.push(slot);
      return result;
    } catch (error) {
      // Unless the run was cancelled, the slot's launcher may be what failed.
      if (slot?.signal.aborted) this.#idle.push(slot);
      else await slot?.close().then(() => slot?.removeFiles());
      throw this.explain(error);
    } finally {
      stopListening();
      this.#inUse.delete(slot!);
      this.#endTurn(alone);
    }
  }

  /** The MachineError behind an error, such as a full disk or a deleted cache. Any other error comes back as it is. */
  explain(error: unknown): unknown {
    const { code, path: file = "" } = ((error as Error | undefined)?.cause ?? error ?? {}) as NodeJS.ErrnoException;
    if (code === "ENOENT" && this.cache.holds(file)) return cacheDeleted();
    const folder = this.#temporary?.folder;
    if (folder && !this.signal.aborted && !fs.existsSync(folder) && (code === "ENOENT" || error instanceof JudgeError))
      return new MachineError(
        `The temporary folder, ${folder}, was deleted while it was in use. Run the command again.`,
      );
    return machineFault(error) ?? error;
  }

  /** Starts a process that takes no slot, as it mostly waits for requests. */
  async startResident(request: RunRequest): Promise<Resident> {
    const [runner, sandbox] = [await this.runner(), await this.sandbox()];
    const { temporary } = this;
    const launch = launchFor(request, request.cwd ?? new RunFolder(temporary).prepare(), sandbox);
    const [output, stop] = [temporary.newPath("resident"), new AbortController()];
    const process = runner.startResident(launch, output, stop.signal);
    const unlink = forwardAbort(this.signal, stop);
    this.#residents.add(process.ended);
    void process.ended.then(unlink).then(() => this.#residents.delete(process.ended));
    return new Resident(output, process, stop);
  }

  /** Cancels all that runs or waits, which then rejects with this reason. So does whatever is asked for later. */
  stop(reason: unknown): void {
    this.#stopping.abort(reason);
    for (const slot of this.#inUse) slot.cancel(reason);
  }

  /** When this settles, no process and no temporary file is left. */
  async close(): Promise<void> {
    this.stop(new JudgeError("The command has ended."));
    await Promise.allSettled([this.#runner, ...this.#helpers.values(), ...this.#residents, this.#waitForTurn(true)]);
    this.#endTurn(true);
    await Promise.all(this.#idle.splice(0).map((slot) => slot.close()));
    this.#temporary?.remove();
  }

  #waitForTurn(alone: boolean): Promise<void> {
    return new Promise((admit) => {
      this.#waiting.push({ alone, admit });
      this.#admit();
    });
  }

  #endTurn(alone: boolean): void {
    this.#busy -= alone ? this.jobs : 1;
    this.#admit();
  }

  #admit(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const need = next.alone ? this.jobs : 1;
      if (this.#busy + need > this.jobs) return;
      this.#busy += need;
      this.#waiting.shift();
      next.admit();
    }
  }

  async #chooseRunner(): Promise<Runner> {
    // Kills are counted from here on.
    countOomKills();
    const launcher =
      this.#wanted === "portable"
        ? { reason: "it was asked for" }
        : await this.helper({ name: "launcher", flags: [], isTried: true });
    if ("path" in launcher) return launcherRunner(launcher.path);
    if (this.#wanted === "launcher") {
      throw new InputError(`The launcher cannot be used: ${launcher.reason}. Leave out --runner to do without it.`);
    }
    return (await import("./portable.js")).portableRunner(launcher.reason);
  }
}
