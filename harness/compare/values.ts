// Compares what functions return, by value.

import { type Json, kindOf } from "../support/json-values.js";
import type { Comparison } from "./comparison.js";

/** LeetCode allows 10⁻⁵. The relative part is for numbers so large that a double is not that fine. */
const USUAL = { absolute: 1e-5, relative: 1e-9 };

export interface ValueRules {
  absolute: number;
  relative: number;
  /** The depths, from 0, at which the order of a list does not matter. */
  anyOrder?: [from: number, to: number];
}

/** Where two values first differ, and what each has there. Undefined where one has nothing. */
export interface ValueMismatch {
  path: (number | string)[];
  actual: Json | undefined;
  expected: Json | undefined;
  /** The list at `path` may be in any order: `expected` is an element that it lacks, and `actual` one too many. */
  isUnordered?: boolean;
}

/** A class's results are in the order of its calls, so for one of those only each result may be in any order. */
export function valueRules(comparison: Comparison, isClass = false): ValueRules {
  if (comparison.mode === "exact") return { absolute: 0, relative: 0 };
  const top = Number(isClass);
  if (comparison.mode === "unordered")
    return { ...USUAL, anyOrder: [top, comparison.deep ? Number.POSITIVE_INFINITY : top] };
  const { absolute = USUAL.absolute, relative = USUAL.relative } = comparison.mode === "tokens" ? comparison : {};
  return { absolute, relative };
}

/** Two integers get no tolerance, and nor does an integer of more digits than a double holds. */
function isClose(actual: number | bigint, expected: number | bigint, { absolute, relative }: ValueRules): boolean {
  if (typeof expected === "bigint")
    return (typeof actual === "bigint" || Number.isInteger(actual)) && BigInt(actual) === expected;
  if (Number.isSafeInteger(expected) && Number.isSafeInteger(actual)) return actual === expected;
  // A large integer's relative tolerance would let a forgotten rounding pass.
  if (relative === USUAL.relative && Number.isSafeInteger(expected) && Math.abs(Number(actual) - expected) > 0.1)
    return false;
  // Reading decimals as doubles must not push an error of exactly the tolerance over it.
  return Math.abs(Number(actual) - expected) <= Math.max(absolute, relative * Math.abs(expected)) * (1 + 1e-9);
}

const entriesOf = (value: Json): Json[] =>
  Array.isArray(value) ? value : Object.entries(value as object).sort(([a], [b]) => order(a, b));

/** Any fixed order would do, as long as numbers that are close are neighbours in it. */
function order(a: Json, b: Json): number {
  if (kindOf(a) !== kindOf(b)) return kindOf(a) < kindOf(b) ? -1 : 1;
  if (typeof a !== "object" || a === null) return a! < b! ? -1 : Number(a! > b!);
  const [left, right] = [entriesOf(a), entriesOf(b)];
  for (let at = 0; at < left.length && at < right.length; at++) {
    const sign = order(left[at]!, right[at]!);
    if (sign) return sign;
  }
  return left.length - right.length;
}

function sorted(value: Json, levels: number): Json {
  if (typeof value !== "object" || value === null || levels < 0) return value;
  if (Array.isArray(value)) return value.map((item) => sorted(item, levels - 1)).sort(order);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, sorted(inner, levels - 1)]));
}

function unorderedMismatch(
  actual: Json[],
  expected: Json[],
  rules: ValueRules,
  depth: number,
): ValueMismatch | undefined {
  const [found, wanted] = [actual, expected].map((list) => sorted(list, rules.anyOrder![1] - depth)) as [
    Json[],
    Json[],
  ];
  const inOrder = { ...rules, anyOrder: undefined };
  const [extra, lacking]: [Json[], Json[]] = [[], []];
  for (let [here, there] = [0, 0]; here < found.length || there < wanted.length; ) {
    const hasBoth = here < found.length && there < wanted.length;
    if (hasBoth && !findValueMismatch(found[here], wanted[there], inOrder)) [here, there] = [here + 1, there + 1];
    else if (hasBoth ? order(found[here]!, wanted[there]!) < 0 : here < found.length) extra.push(found[here++]!);
    else lacking.push(wanted[there++]!);
  }
  return extra.length + lacking.length > 0
    ? { path: [], actual: extra[0], expected: lacking[0], isUnordered: true }
    : undefined;
}

export function findValueMismatch(
  actual: Json | undefined,
  expected: Json | undefined,
  rules: ValueRules,
  depth = 0,
): ValueMismatch | undefined {
  if (actual === expected) return undefined;
  const here = { path: [], actual, expected };
  if (actual === undefined || expected === undefined || kindOf(actual) !== kindOf(expected)) return here;
  if (kindOf(actual) === "number") return isClose(actual as number, expected as number, rules) ? undefined : here;
  if (typeof actual !== "object") return here;
  if (Array.isArray(actual) && rules.anyOrder && depth >= rules.anyOrder[0] && depth <= rules.anyOrder[1])
    return unorderedMismatch(actual, expected as Json[], rules, depth);
  const [found, wanted] = [actual, expected] as [Record<string, Json>, Record<string, Json>];
  const keys = Array.isArray(actual)
    ? (actual.length > (expected as Json[]).length ? actual : (expected as Json[])).keys()
    : new Set([...Object.keys(wanted), ...Object.keys(found)]);
  for (const key of keys) {
    const inner = findValueMismatch(ownValue(found, key), ownValue(wanted, key), rules, depth + 1);
    if (inner) return { ...inner, path: [key, ...inner.path] };
  }
  return undefined;
}

const ownValue = (holder: Record<string, Json>, key: string | number): Json | undefined =>
  Object.hasOwn(holder, key) ? holder[key] : undefined;
