import path from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import type { WarmScript } from "../protocol.js";
import { lent } from "./lent.js";
import type { Probe } from "./probe.js";
import { current, type Round } from "./round.js";
import { Snapshot } from "./snapshot.js";
import { globalsFor, hiddenBuiltInsOf, joinTypes } from "./stand-in-globals.js";
import { standInsFor } from "./stand-ins.js";

const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis);

/** Compiled once, and instantiated in any number of realms. */
export function compile(script: WarmScript): vm.Script {
  const body = script.code.replace(/^#!.*/, "");
  const probed = script.counters ? ", _$count, _$probe" : "";
  return new vm.Script(`(function (exports, require, module, __filename, __dirname, _$kept${probed}) {${body}\n})`);
}

/** A set of JavaScript's built-ins, with the program in it. */
export class Realm {
  readonly #global: Record<string, unknown>;
  readonly #main: (...args: unknown[]) => unknown;
  readonly #forgetMatch: () => void;
  readonly #snapshot: Snapshot | undefined;
  /** For the judge's own code within a program, which has no state and need not be loaded for each round. */
  readonly #kept = {};
  #leaksGlobals = false;
  #dirname: string | undefined;

  constructor(compiled: vm.Script, watched: boolean) {
    // An ordinary global object: the contextified kind makes every use of Math or Number slow.
    const global = vm.createContext((vm.constants as unknown as { DONT_CONTEXTIFY: vm.Context }).DONT_CONTEXTIFY);
    for (const [name, value] of Object.entries({ ...globalsFor(global), global, process: null, console: null })) {
      Object.defineProperty(global, name, { value, writable: true, configurable: true, enumerable: false });
    }
    for (const name of NODE_GLOBALS) {
      const giveUp = (): never => current.round!.giveUp(name);
      if (!(name in global)) Object.defineProperty(global, name, { get: giveUp, set: giveUp });
    }
    joinTypes(global);
    this.#global = global;
    this.#main = compiled.runInContext(global);
    this.#forgetMatch = watched ? vm.runInContext('() => /(?:)/.test("")', global) : () => {};
    this.#snapshot = watched ? new Snapshot(lent).add("globalThis", global, ["process", "console"]) : undefined;
    this.#snapshot?.add("a built-in prototype", hiddenBuiltInsOf(global));
  }

  /** Runs the program's top level. For a module, it returns the promise of its end. */
  start(round: Round, probe?: Probe): unknown {
    const { process, console, require } = standInsFor(round);
    const file = round.script.path;
    this.#dirname ??= path.dirname(file);
    const dirname = this.#dirname;
    const exports = {};
    const module = { exports };
    this.#global.process = process;
    this.#global.console = console;
    require.main = round.script.isModule ? undefined : module;
    if (probe) this.#main.call(exports, exports, require, module, file, dirname, this.#kept, probe.counts, probe);
    else this.#main.call(exports, exports, require, module, file, dirname, this.#kept);
    if (!round.script.isModule) return undefined;
    return (module.exports as (meta: object) => unknown)({ url: pathToFileURL(file).href, filename: file, dirname });
  }

  /** Removes what a round left: the last match that RegExp remembers and, once seen to, undeclared variables. */
  tidy(): void {
    if (this.#leaksGlobals) for (const name of Object.keys(this.#global)) delete this.#global[name];
    this.#forgetMatch();
  }

  /** True the first time that undeclared variables are found. The rounds since the last look may have seen them. */
  beganToLeakGlobals(): boolean {
    if (this.#leaksGlobals || Object.keys(this.#global).length === 0) return false;
    this.#leaksGlobals = true;
    this.tidy();
    return true;
  }

  findChange(): string | undefined {
    return this.#snapshot?.findChange();
  }
}
