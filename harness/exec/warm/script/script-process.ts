import fs from "node:fs";
import path from "node:path";
import { remember } from "../../../support/collections.js";
import { DIST } from "../../../support/installation.js";
import { MIB } from "../../../support/text.js";
import type { Resident } from "../../resident.js";
import { ONE_THREAD_FOR_GARBAGE, residentLimits } from "../../resident.js";
import { launchFor } from "../../slot.js";
import type { Program, RunLimits, RunRequest } from "../../types.js";
import type { Batch, Form, WarmReply, WarmRequest, WarmScript } from "../protocol.js";
import { formFor } from "../protocol.js";
import { outputBytesFor, type WarmOptions, WarmProcess, warnBytesFor } from "../warm-process.js";
import { FOR_HARNESS } from "./messages.js";

const ENGINE = path.join(DIST, "warm-engine.cjs");
/** For the engine itself, and for the garbage of many runs. */
const EXTRA_MEMORY = 160 * MIB;

export function warmScriptOf(program: Program, limits: RunLimits, inputFile?: string): WarmScript {
  const { command } = launchFor({ program, limits }, "");
  const { file, entry, isModule } = program.script!;
  return {
    code: fs.readFileSync(file, "utf8"),
    isModule,
    path: entry,
    execArgv: command.slice(1, command.indexOf(entry)),
    inputFile,
    outputBytes: outputBytesFor(limits),
    wallMs: limits.wallMs,
    warnBytes: warnBytesFor(limits),
  };
}

/** Runs JavaScript programs. It can take any that has the same limits. */
export class ScriptProcess extends WarmProcess {
  readonly #loaded = new WeakMap<Resident, WarmRequest["scripts"]>();

  protected async request(): Promise<RunRequest> {
    const { program } = this;
    const command = program.command.flatMap((word) =>
      word === program.script!.entry ? [ONE_THREAD_FOR_GARBAGE, ENGINE] : word,
    );
    return {
      program: { ...program, command, reads: [...program.reads, ENGINE] },
      limits: residentLimits(this.limits.memoryBytes + EXTRA_MEMORY),
    };
  }

  protected ask(
    resident: Resident,
    batch: Batch,
    { scripts, fresh = false, marksEach }: WarmOptions,
  ): Promise<WarmReply | undefined> {
    const loaded = remember(this.#loaded, resident, (): WarmRequest["scripts"] => ({}));
    const request: WarmRequest = { ...batch, scripts: {}, fresh, marksEach };
    for (const form of new Set<Form>(batch.inputs.map(formFor)))
      if (loaded[form] !== scripts!(form)) loaded[form] = request.scripts[form] = scripts!(form);
    return resident.ask(request, FOR_HARNESS);
  }
}
