// Says where a function's result departs from the answer.

import { type Json, kindOf } from "../support/json-values.js";

import { showCall, showValue } from "../support/value-text.js";
import type { Difference, TextWindow } from "./difference.js";
import { findValueMismatch, type ValueMismatch, type ValueRules } from "./values.js";

const WINDOW = 72;
const ITEMS_BEFORE = 3;

type Path = ValueMismatch["path"];

const valueAt = (value: Json, path: Path): Json =>
  path.reduce((inner, key) => (inner as Record<string, Json>)[key]!, value);

/** The whole value if that is short, and else the part of it in which the difference lies. */
function windowOf(value: Json, path: Path, isWhole: boolean): TextWindow {
  const [holder, key] = [valueAt(value, path.slice(0, -1)), path.at(-1)];
  if (isWhole || key === undefined) return { firstLine: 1, lines: [`${showValue(value, WINDOW)}\n`] };
  const from = typeof key === "number" ? Math.max(0, key - ITEMS_BEFORE) : 0;
  const shown = showValue(Array.isArray(holder) ? holder.slice(from, from + WINDOW) : holder, WINDOW);
  return { firstLine: 1, lines: [`${path.length > 1 ? "…" : ""}${from > 0 ? `[…,${shown.slice(1)}` : shown}\n`] };
}

function describeStrings(actual: string, expected: string): string {
  let same = 0;
  while (actual[same] === expected[same]) same++;
  const from = same > 30 ? same - 10 : 0;
  const show = (text: string): string => showValue((from > 0 ? "…" : "") + text.slice(from), 40);
  return `expected ${show(expected)}, found ${show(actual)}${from > 0 ? `, which differ from character ${same + 1}` : ""}`;
}

function describe({ actual, expected, isUnordered, path }: ValueMismatch): string {
  const [found, wanted] = [actual, expected].map((value) => value !== undefined && showValue(value, 40));
  if (isUnordered)
    return `in any order, ${[wanted && `it lacks ${wanted}`, found && `it has ${found} too many`].filter(Boolean).join(", and ")}`;

  if (typeof actual === "string" && typeof expected === "string") return describeStrings(actual, expected);
  const nothing = typeof path.at(-1) === "number" ? "the end of the list" : "no such key";
  const isOtherKind = found && wanted && found.replaceAll('"', "") === wanted.replaceAll('"', "");
  return `expected ${wanted || nothing}, found ${found || nothing}${isOtherKind ? `, which is a ${kindOf(actual!)}` : ""}`;
}

/** Undefined if the result is right. `calls` are a class's, whose results these are. */
export function findValueDifference(
  actual: Json,
  expected: Json,
  rules: ValueRules,
  calls?: [string[], Json[][]],
): Difference | undefined {
  const mismatch = findValueMismatch(actual, expected, rules);
  if (!mismatch) return undefined;
  const { path } = mismatch;

  const call = Number(path[0]);
  const inCall =
    calls?.[0][call] !== undefined && `call ${call + 1}, ${showCall(calls[0][call]!, calls[1][call]!, 40)}`;
  const route = path.slice(inCall ? 1 : 0).map((key) => `[${JSON.stringify(key)}]`);
  const place = [inCall, route.length > 0 && `at ${route.join("")}`].filter(Boolean).join(", ");
  const isReordered =
    !mismatch.isUnordered &&
    !findValueMismatch(actual, expected, { ...rules, anyOrder: [calls ? 1 : 0, Number.POSITIVE_INFINITY] });
  const isWhole = ![actual, expected].some((value) => showValue(value, WINDOW).includes("…"));
  return {
    line: 1,
    column: 1,
    path,
    ...(isReordered && { isReordered }),
    summary: `${place && `${place}: `}${describe(mismatch)}${isReordered ? "; only the order differs" : ""}`,
    expected: windowOf(expected, path, isWhole),
    actual: windowOf(actual, path, isWhole),
  };
}
