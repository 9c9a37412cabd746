import { readArguments } from "./arguments/read.js";
import type { Scope, StructNode } from "./model.js";
import { type ParseOptions, Parser } from "./parse-lines.js";

export type { ParseOptions };

/** Reads an input and checks all that its format says of it. Throws InvalidInput. */
export function parseInput(struct: StructNode, text: string, options: ParseOptions = {}): Scope {
  if (struct.notation) return readArguments(struct, text, options);
  const parser = new Parser(text, options);
  const value = parser.struct(struct, {});
  if (!parser.atEnd()) parser.unexpected("the end of the input");
  return value;
}
