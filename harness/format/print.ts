import { printArguments } from "./arguments/print.js";
import type { Scope, StructNode } from "./model.js";
import { printStruct } from "./print-lines.js";

/** The text of a value. It checks nothing: parsing the result is how a value is validated. */
export function printInput(struct: StructNode, value: Scope): string {
  return struct.notation ? printArguments(struct, value) : printStruct(struct, value, {});
}
