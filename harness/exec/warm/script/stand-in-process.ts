import type { Readable, Writable } from "node:stream";
import { guardFor } from "./guard.js";
import { lend } from "./lent.js";
import type { Round } from "./round.js";
import { standInStdin } from "./stand-in-input.js";
import type { Outputs } from "./stand-in-output.js";

const GUARD = guardFor("process", process);

/** Its parts are made only for programs that touch them. */
export class StandInProcess {
  readonly #round: Round;
  readonly #outputs: Outputs;
  #stdin: Readable | undefined;
  #argv: string[] | undefined;
  #execArgv: string[] | undefined;
  #env: object | undefined;

  constructor(round: Round, outputs: Outputs) {
    this.#round = round;
    this.#outputs = outputs;
  }

  get stdin(): Readable {
    this.#stdin ??= standInStdin(this.#round);
    return this.#stdin;
  }

  get stdout(): Writable {
    return this.#outputs.stdout;
  }

  get stderr(): object {
    return this.#outputs.stderr;
  }

  get exitCode(): unknown {
    return this.#round.exitCode;
  }

  /** What Node makes of any other value depends on its version. */
  set exitCode(code: unknown) {
    if (typeof code !== "number" || !Object.is(code, code | 0)) this.#round.giveUp("this value as an exit status");
    this.#round.exitCode = code;
  }

  get argv(): string[] {
    this.#argv ??= [process.execPath, this.#round.script.path, ...(this.#round.given.args ?? [])];
    return this.#argv;
  }

  set argv(argv: string[]) {
    this.#argv = argv ?? this.#round.giveUp("its own process.argv");
  }

  get execArgv(): string[] {
    this.#execArgv ??= [...this.#round.script.execArgv];
    return this.#execArgv;
  }

  /** Node turns what is set here into text, and acts on some of it. */
  get env(): object {
    this.#env ??= new Proxy({ ...process.env }, { set: (): never => this.#round.giveUp("its own process.env") });
    return this.#env;
  }

  // Functions rather than methods, as programs import them by name.
  readonly exit = (...args: unknown[]): never => {
    if (args[0] !== undefined || (args.length > 0 && this.exitCode !== undefined)) this.exitCode = args[0];
    return this.#round.exit();
  };

  readonly on = (event: unknown, listener: unknown): this => {
    if (event !== "exit") this.#round.giveUp(`process.on("${String(event)}")`);
    if (typeof listener !== "function") this.#round.giveUp("this form of process.on");
    this.#round.exitListeners.push(listener.bind(this));
    return this;
  };
}

// As in as-on-judge.ts.
const platform = "linux";
const { arch, version, versions, hrtime, nextTick, memoryUsage } = process;
Object.assign(StandInProcess.prototype, { platform, arch, version, versions, hrtime, nextTick, memoryUsage });
Object.setPrototypeOf(StandInProcess.prototype, GUARD);
lend("process", StandInProcess.prototype);

/** `import { stdin } from "process"` copies own properties only. */
export function processModule(standIn: StandInProcess): object {
  const module = Object.create(GUARD);
  for (const name of [...Object.getOwnPropertyNames(StandInProcess.prototype), ...Object.keys(standIn)]) {
    const get = (): unknown => Reflect.get(standIn, name);
    Object.defineProperty(module, name, { enumerable: true, get, set: (value) => Reflect.set(standIn, name, value) });
  }
  return module;
}
