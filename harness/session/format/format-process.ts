// The process that a format.ts runs in. It is the problem's own code, so it is trusted and is not confined.

import { serveRequests } from "../../exec/channel.js";
import { FormatError } from "../../format/model.js";
import { errorMessage } from "../../support/errors.js";
import type { FormatScript } from "./evaluate.js";
import { evaluateFormat } from "./evaluate.js";
import { FormatOperations, type FormatReply, type FormatRequest } from "./operations.js";

let loading: FormatScript | undefined;
let operations: FormatOperations | undefined;

void serveRequests(({ load, operation, args }: FormatRequest): FormatReply => {
  loading ??= load;
  if (!operation) return {};
  try {
    operations ??= new FormatOperations(evaluateFormat(loading!));
    return { value: Reflect.apply(operations[operation], operations, args) };
  } catch (error) {
    const { name = "", stack = "" } = (error ?? {}) as Partial<Error>;
    const cause = error instanceof FormatError ? error.message : `it threw ${name}: ${errorMessage(error)}`;
    return { error: { cause, stack } };
  }
});
