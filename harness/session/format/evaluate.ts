import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import vm from "node:vm";
import * as api from "../../format/api.js";
import type { Format } from "../../format/format.js";
import { FormatError } from "../../format/model.js";

/** A built format.ts, and the environment that it may read. */
export interface FormatScript {
  script: string;
  source: string;
  env: NodeJS.ProcessEnv;
}

/** Runs a format.ts in this process, which must be one that can be ended. */
export function evaluateFormat({ script, source, env }: FormatScript): Format<unknown> {
  Object.assign(process.env, env);
  const module = { exports: {} as { default?: Format<unknown> } };
  const outside = createRequire(source);
  const parameters = ["exports", "require", "module", "__filename", "__dirname"];
  const run = vm.compileFunction(fs.readFileSync(script, "utf8"), parameters, { filename: script });
  run(
    module.exports,
    (name: string) => (name === "tsjudge" ? api : outside(name)),
    module,
    source,
    path.dirname(source),
  );
  const format = module.exports.default ?? (module.exports as Format<unknown>);
  if (format?.struct?.kind === "struct") return format;
  throw new FormatError('it exports no format. Write "export default format().line(…)"');
}
