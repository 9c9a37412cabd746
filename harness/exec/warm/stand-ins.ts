import { isBuiltin } from "node:module";
import readline from "node:readline";
import { type Readable, Writable } from "node:stream";
import { format } from "node:util";
import { guardFor, type PendingWork, type Round, trap } from "./round.js";
import { inputStream, standInFs } from "./stand-in-fs.js";

/** Modules that neither keep state nor reach outside, so that programs may have the real ones. */
export const SHARED_MODULES = [
  "assert",
  "assert/strict",
  "buffer",
  "events",
  "os",
  "path",
  "stream",
  "string_decoder",
  "util",
];

const GUARDS = {
  process: guardFor("process", process),
  console: guardFor("console", console),
  readline: guardFor("readline", readline),
};
const ignore = (): void => {};

type Callback = (...args: unknown[]) => void;

function standInConsole(round: Round): object {
  const log = (...args: unknown[]): void => {
    const [first] = args;
    const plain = args.length === 1 && (typeof first === "string" || (typeof first === "number" && first !== 0));
    round.write(`${plain ? first : format(...args)}\n`);
  };
  return {
    __proto__: GUARDS.console,
    log,
    info: log,
    debug: log,
    error: ignore,
    warn: ignore,
    trace: ignore,
    assert: ignore,
  };
}

function outputStream(fd: number, write: (chunk: string | Buffer) => void): Writable {
  const stream = new Writable({
    decodeStrings: false,
    write(chunk: string | Buffer, encoding, done): void {
      write(typeof chunk === "string" && encoding !== "utf8" ? Buffer.from(chunk, encoding) : chunk);
      done();
    },
  });
  return Object.assign(stream, { fd });
}

/** Streams are made only for programs that touch them. */
class StandInProcess {
  readonly #round: Round;
  #stdin: Readable | undefined;
  #stdout: Writable | undefined;
  #stderr: Writable | undefined;

  constructor(round: Round) {
    this.#round = round;
  }

  get stdin(): Readable {
    this.#stdin ??= Object.assign(inputStream(this.#round, this.#round), { fd: 0 });
    return this.#stdin;
  }

  get stdout(): Writable {
    this.#stdout ??= outputStream(1, (chunk) => this.#round.write(chunk));
    return this.#stdout;
  }

  get stderr(): Writable {
    this.#stderr ??= outputStream(2, ignore);
    return this.#stderr;
  }

  get exitCode(): number | undefined {
    return this.#round.status || undefined;
  }

  set exitCode(status: number | undefined) {
    if (!this.#round.ended) this.#round.status = Number(status ?? 0) & 255;
  }

  get argv(): string[] {
    return [process.execPath, this.#round.script.path, ...(this.#round.given.args ?? [])];
  }

  get execArgv(): string[] {
    return [...this.#round.script.execArgv];
  }

  #env: object | undefined;
  get env(): object {
    this.#env ??= { ...process.env };
    return this.#env;
  }

  // Functions rather than methods, as programs import them by name.
  readonly exit = (status?: number): never => {
    if (status !== undefined) this.exitCode = status;
    return this.#round.exit();
  };

  readonly on = (event: string, listener: Callback): unknown =>
    event === "exit" ? this.#round.exitListeners.push(listener) && this : this.#round.giveUp(`process.on("${event}")`);
}

const { platform, arch, version, versions, hrtime, nextTick, memoryUsage } = process;
Object.assign(StandInProcess.prototype, { platform, arch, version, versions, hrtime, nextTick, memoryUsage });
Object.setPrototypeOf(StandInProcess.prototype, GUARDS.process);

/** `import { stdin } from "process"` copies own properties only. */
function processModule(standIn: StandInProcess): object {
  const module = Object.create(GUARDS.process);
  for (const name of [...Object.getOwnPropertyNames(StandInProcess.prototype), ...Object.keys(standIn)]) {
    const get = (): unknown => Reflect.get(standIn, name);
    Object.defineProperty(module, name, { enumerable: true, get, set: (value) => Reflect.set(standIn, name, value) });
  }
  return module;
}

/** Timers are globals of the context, and act on whichever round is running. */
export function standInTimers(roundNow: () => Round): Record<string, unknown> {
  const start = (delayMs: number, repeats: boolean, callback: Callback, args: unknown[]): object => {
    const round = roundNow();
    const task: PendingWork = round.schedule(delayMs, () => {
      if (repeats) round.schedule(delayMs, task.run, task);
      callback(...args);
    });
    const reference = (referenced: boolean) => (): object => Object.assign(task, { referenced });
    return Object.assign(task, { ref: reference(true), unref: reference(false) });
  };
  const clear = (task: PendingWork): void => {
    const { tasks } = roundNow();
    if (tasks.includes(task)) tasks.splice(tasks.indexOf(task), 1);
  };
  const delay = (ms: unknown): number => (Number(ms) >= 1 && Number(ms) < 2 ** 31 ? Math.floor(Number(ms)) : 1);
  return {
    setTimeout: (callback: Callback, ms: unknown, ...args: unknown[]) => start(delay(ms), false, callback, args),
    setInterval: (callback: Callback, ms: unknown, ...args: unknown[]) => start(delay(ms), true, callback, args),
    setImmediate: (callback: Callback, ...args: unknown[]) => start(0.001, false, callback, args),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
}

export interface StandIns {
  process: object;
  console: object;
  require: (name: string) => unknown;
}

/** All new for each round, so that whatever a program does to them goes with it. */
export function standInsFor(round: Round): StandIns {
  const standIn = new StandInProcess(round);
  const console = standInConsole(round);
  const load = (name: string): unknown => {
    if (name === "fs") return standInFs(round);
    if (name === "readline" || name === "readline/promises")
      return { __proto__: GUARDS.readline, createInterface: process.getBuiltinModule(name).createInterface };
    if (name === "process") return processModule(standIn);
    if (name === "console") return console;
    if (SHARED_MODULES.includes(name)) return process.getBuiltinModule(name);
    if (!isBuiltin(name) && !isBuiltin(`node:${name}`)) return round.giveUp(`the module ${name}`);
    return Object.create(
      new Proxy({}, { get: (_, key) => (key === "__esModule" ? undefined : trap(`the module ${name}`, true)) }),
    );
  };
  const loaded: Record<string, unknown> = {};
  const require = (specifier: string): unknown => {
    const name = specifier.startsWith("node:") ? specifier.slice(5) : specifier;
    loaded[name] ??= load(name);
    return loaded[name];
  };
  return { process: standIn, console, require };
}
