// The values that functions take and return. A solution's own process uses this file too, so it imports nothing.

/** An integer that a double cannot hold is a bigint. */
export type Json = null | boolean | number | bigint | string | Json[] | { [key: string]: Json };

const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?[1-9]\d{15,}(?![\d.eE])/g;
const DIGITS_KEY = "\0digits";

/** Like JSON.parse, but no integer loses a digit. Throws SyntaxError. */
export function parseJson(text: string): Json {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(STRING_OR_LONG_INTEGER, (token) =>
    token[0] === '"' || Number.isSafeInteger(Number(token)) ? token : JSON.stringify({ [DIGITS_KEY]: token }),
  );
  return JSON.parse(marked, (_, value) => (value?.[DIGITS_KEY] ? BigInt(value[DIGITS_KEY]) : value));
}

/** A line of an input that is not one JSON value. It counts from 1. */
export class NotJson extends Error {
  constructor(
    readonly line: number,
    readonly text: string,
  ) {
    super(`line ${line} is not a JSON value`);
  }
}

/** One value for each line that is not blank. Throws NotJson. */
export function parseArguments(text: string): Json[] {
  const values: Json[] = [];
  const lines = text.split("\n");
  for (let at = 0; at < lines.length; at++) {
    try {
      if (lines[at]!.trim()) values.push(parseJson(lines[at]!));
    } catch {
      throw new NotJson(at + 1, lines[at]!);
    }
  }
  return values;
}

/** Whether the values are a class's two lines: its name and its methods' names, and then the arguments of each. */
export function isListOfCalls(values: Json[], name = (values[0] as Json[])?.[0]): values is [string[], Json[][]] {
  const [names, lists] = values;
  if (values.length !== 2 || !Array.isArray(names) || !Array.isArray(lists)) return false;
  return typeof name === "string" && names[0] === name && names.length === lists.length && lists.every(Array.isArray);
}

export function kindOf(value: Json): "null" | "boolean" | "number" | "string" | "list" | "object" {
  if (typeof value === "object") return value === null ? "null" : Array.isArray(value) ? "list" : "object";
  return typeof value === "bigint" ? "number" : (typeof value as "boolean" | "number" | "string");
}
