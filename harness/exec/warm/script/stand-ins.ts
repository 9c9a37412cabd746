import { isBuiltin } from "node:module";
import readline from "node:readline";
import util from "node:util";
import { guardFor, trap } from "./guard.js";
import { lend, lent } from "./lent.js";
import type { Round } from "./round.js";
import { standInFs } from "./stand-in-fs.js";
import { Outputs, standInConsole } from "./stand-in-output.js";
import { processModule, StandInProcess } from "./stand-in-process.js";

/** Modules that neither keep state nor reach outside, so that programs may have the real ones. */
const SHARED_MODULES = [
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
/** Merely loading one of these changes how a process handles errors. */
const INTRUSIVE_MODULES = ["domain", "repl"];
const READLINE_GUARD = guardFor("readline", readline);

function standInReadline(round: Round, name: string): object {
  const real = process.getBuiltinModule(name) as typeof readline;
  lend(`${name}.Interface`, real.Interface);
  const createInterface = (...args: [readline.ReadLineOptions]): readline.Interface => {
    const created = real.createInterface(...args);
    // A terminal's keys are told apart by real timers.
    return created.terminal ? round.giveUp("readline as a terminal") : created;
  };
  return { __proto__: READLINE_GUARD, createInterface };
}

function lendUtil(): void {
  // These would use the engine's own stdout and arguments.
  for (const name of ["log", "parseArgs"])
    if (name in util) Object.defineProperty(util, name, { value: trap(`util.${name}`) });
  lend("util", util);
  // It is behind a getter, where a snapshot does not look.
  lend("util.inspect.defaultOptions", util.inspect.defaultOptions);
}

export interface StandIns {
  process: object;
  console: object;
  require: { (name: string): unknown; main?: object };
}

/** All new for each round, so that whatever a program does to them goes with it. */
export function standInsFor(round: Round): StandIns {
  const outputs = new Outputs(round);
  const standIn = new StandInProcess(round, outputs);
  const console = standInConsole(round, outputs);
  const load = (name: string): unknown => {
    if (name === "fs") return standInFs(round);
    round.usesTicks ||= name !== "process";
    if (name === "readline" || name === "readline/promises") return standInReadline(round, name);
    if (name === "process") return processModule(standIn);
    if (name === "console") return console;
    if (name === "util" && !lent.watches(util)) lendUtil();
    if (SHARED_MODULES.includes(name)) return lend(name, process.getBuiltinModule(name));
    if (INTRUSIVE_MODULES.includes(name)) return round.giveUp(`the module ${name}`);
    return Object.create(guardFor(name, process.getBuiltinModule(`node:${name}`)!));
  };
  const loaded = new Map<string, unknown>();
  const require = (specifier: unknown): unknown => {
    if (typeof specifier !== "string") return round.giveUp("this form of require");
    if (!isBuiltin(specifier)) return round.giveUp(`the module ${specifier}`);
    const name = specifier.startsWith("node:") ? specifier.slice(5) : specifier;
    if (!loaded.has(name)) loaded.set(name, load(name));
    return loaded.get(name);
  };
  return { process: standIn, console, require };
}
