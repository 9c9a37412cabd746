import fs from "node:fs";
import { createRequire } from "node:module";
import vm from "node:vm";
import type { Builder } from "../../build/builder.js";
import { COMMONJS_NAMES } from "../../build/script.js";
import { traceToSource } from "../../build/trace.js";
import type { Built } from "../../build/types.js";
import * as api from "../../format/api.js";
import type { Format } from "../../format/format.js";
import { toNarrowing } from "../../format/generate/context.js";
import { FormatError, type Scope } from "../../format/model.js";
import { parseInput } from "../../format/parse.js";
import { InvalidInput } from "../../format/reader.js";
import { errorCode, errorMessage, InputError, JudgeError } from "../../support/errors.js";
import { displayPath } from "../../support/files.js";

const LONGEST_WORK_MS = 120_000;

/** A problem's format.ts, evaluated. It is the problem's own code, so it is trusted and runs in this process. */
export class LoadedFormat {
  readonly format: Format<unknown>;

  constructor(readonly built: Built) {
    this.format = this.guard(() => evaluate(built));
  }

  /** Runs code that calls into format.ts, and blames that file for what goes wrong. */
  guard<T>(work: () => T, doing = ""): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof InvalidInput || error instanceof InputError) throw error;
      const file = displayPath(this.built.source);
      const stack = traceToSource(this.built, String((error as Error)?.stack));
      const place = /[( ]([^\s(][^(\n]*:\d+:\d+)\)?$/m
        .exec(stack.split("\n").find((line) => line.includes(`${file}:`)) ?? "")?.[1]
        ?.replace(/^\s*at /, "");
      const cause =
        error instanceof FormatError
          ? error.message
          : `it threw ${(error as Error)?.name ?? ""}: ${errorMessage(error)}`;
      throw new JudgeError(`${place ?? file}: ${doing}${cause.replace(/(?<![.?])$/, ".")}`);
    }
  }

  /** As `guard`, for work that may be long: Ctrl-C can break into it, and an endless loop in format.ts is cut off. */
  guardLong<T>(work: () => T, doing: string): T {
    try {
      return vm.runInNewContext(
        "work()",
        { work: () => this.guard(work, doing) },
        { breakOnSigint: true, timeout: LONGEST_WORK_MS, displayErrors: false },
      );
    } catch (error) {
      if (errorCode(error) === "ERR_SCRIPT_EXECUTION_INTERRUPTED" && !process.emit("SIGINT", "SIGINT"))
        process.kill(process.pid, "SIGINT");
      if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new JudgeError(
        `${displayPath(this.built.source)}: ${doing}it ran for two minutes. Look for an endless loop or a slow condition.`,
      );
    }
  }

  /** Throws InvalidInput. */
  parse(text: string, { forgiving, group: name }: { forgiving?: boolean; group?: string } = {}): Scope {
    const group = this.format.plan.groups.find((one) => one.name === name);
    return this.guard(() =>
      parseInput(this.format.struct, text, {
        forgiving,
        group: group && { name: group.name, bounds: toNarrowing(group.bounds) },
      }),
    );
  }

  /** What is wrong with an input, if anything. */
  findFault(text: string, options?: { forgiving?: boolean; group?: string }): InvalidInput | undefined {
    try {
      this.parse(text, options);
      return undefined;
    } catch (error) {
      if (error instanceof InvalidInput) return error;
      throw error;
    }
  }
}

function evaluate({ program: { script }, source }: Built): Format<unknown> {
  if (!script?.endsWith(".cjs")) throw new FormatError("a format cannot await at the top level or use import.meta");
  const module = { exports: {} as { default?: Format<unknown> } };
  const outside = createRequire(source);
  const run = vm.compileFunction(fs.readFileSync(script, "utf8"), COMMONJS_NAMES, { filename: script });
  run(module.exports, (name: string) => (name === "tsjudge" ? api : outside(name)), module, source, "");
  const format = module.exports.default ?? (module.exports as Format<unknown>);
  if (format?.struct?.kind !== "struct")
    throw new FormatError('it exports no format. Write "export default format().line(…)"');
  return format;
}

export async function loadFormat(builder: Builder, file: string): Promise<LoadedFormat> {
  return new LoadedFormat(await builder.buildTrusted(file, "format", { hosted: true }));
}
