// The process that a format.ts runs in. It is the problem's own code, so it is trusted and is not confined.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import vm from "node:vm";
import { serveRequests } from "../../exec/channel.js";
import * as api from "../../format/api.js";
import type { Format } from "../../format/format.js";
import { FormatError } from "../../format/model.js";
import { errorMessage } from "../../support/errors.js";
import { FormatOperations, type FormatReply, type FormatRequest } from "./operations.js";

let loading: FormatRequest["load"];
let operations: FormatOperations | undefined;

function evaluate({ script, source, env }: NonNullable<FormatRequest["load"]>): Format<unknown> {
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

void serveRequests(({ load, operation, args }: FormatRequest): FormatReply => {
  loading ??= load;
  if (!operation) return {};
  try {
    operations ??= new FormatOperations(evaluate(loading!));
    return { value: Reflect.apply(operations[operation], operations, args) };
  } catch (error) {
    const { name = "", stack = "" } = (error ?? {}) as Partial<Error>;
    const cause = error instanceof FormatError ? error.message : `it threw ${name}: ${errorMessage(error)}`;
    return { error: { cause, stack } };
  }
});
