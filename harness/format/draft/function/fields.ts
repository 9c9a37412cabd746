// Guesses at a number, a string or a boolean from some examples of it.

import { type Json, kindOf } from "../../../support/json-values.js";
import { alphabetOf, CannotDraft, describeRange } from "../guess.js";
import { greater } from "../statement/formula.js";
import type { Stated } from "../statement/parameter.js";

/** A piece of a format.ts, and the same in words. */
export interface Guess {
  code: string;
  words: string;
}

/** Long enough for most bugs, and short enough for most brute forces. */
const USUAL_LENGTH = 40;

export const least = (numbers: number[]): number => numbers.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
export const most = (numbers: number[]): number => numbers.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);

/** The statement's limits apply only as far as `longest`. */
export function lengthsFor(
  examples: { length: number }[],
  longest = USUAL_LENGTH,
  stated?: Stated,
): [min: number, max: number] {
  const lengths = examples.map(({ length }) => length);
  const { min = Math.min(1, least(lengths)), max = Infinity } = stated?.lengths[0] ?? {};
  return [min, Math.max(min, Math.min(max, Math.max(longest, most(lengths))))];
}

/** Those of a parameter itself, which go as far as the statement allows. */
export const fullLengthsFor = (
  examples: { length: number }[],
  longest?: number,
  stated?: Stated,
): [min: number, max: number] => lengthsFor(examples, stated?.lengths[0]?.max ?? longest, stated);

function guessNumber(numbers: (number | bigint)[], type: string, stated?: Stated): Guess {
  const [low, high] = [least(numbers.map(Number)), most(numbers.map(Number))];
  if (stated?.max === undefined && numbers.length >= 8 && numbers.every((number) => number === 0 || number === 1))
    return { code: "int(0, 1)", words: "0 or 1" };
  const near =
    10n ** BigInt(numbers.length === 0 ? 2 : Math.max(1, Math.ceil(Math.log10(Math.max(-low, high, 1) + 1))));
  const { max = near, min = low < 0 || numbers.length === 0 ? -near : low < 1 ? 0n : 1n } = stated ?? {};
  const digits = String(greater(max, -min)).length - 1;
  const range = describeRange(min, max);
  if (type === "float" || numbers.some((number) => typeof number === "number" && !Number.isInteger(number)))
    return {
      code: `decimal(${min}, ${max}, ${Math.max(0, Math.min(2, 15 - digits))})`,
      words: `a decimal from ${range}`,
    };
  return {
    code:
      type === "bigint" || max > Number.MAX_SAFE_INTEGER || min < Number.MIN_SAFE_INTEGER
        ? `bigint(${min}n, ${max}n)`
        : `int(${min}, ${max})`,
    words: `an integer from ${range}`,
  };
}

function guessString(strings: string[], length?: string, stated?: Stated): Guess {
  const distinct = [...new Set(strings)];
  const areLetters = strings.length > 0 && strings.every((text) => text.length === 1);
  const isFixed = areLetters || (strings.length >= 4 && strings.every((text) => text.length === strings[0]!.length));
  if (
    !stated?.alphabet &&
    areLetters &&
    strings.length >= 4 &&
    distinct.length <= 4 &&
    !/[a-z\s]/.test(distinct.join(""))
  )
    return { code: `choice(${distinct.map((text) => JSON.stringify(text))})`, words: `one of ${distinct.join(" ")}` };
  const alphabet = JSON.stringify(stated?.alphabet ?? alphabetOf(strings));
  const [min, max] =
    isFixed && !stated?.lengths[0]?.max
      ? [strings[0]!.length, strings[0]!.length]
      : lengthsFor(strings, undefined, stated);
  const lengths = length ? JSON.stringify(length) : min === max ? min : `${min}, ${max}`;
  return {
    code: `text(${alphabet}, ${lengths})`,
    words: `${length ?? describeRange(min, max)} of the letters ${alphabet}`,
  };
}

/** `type` decides where there are no examples. A string may be given a field's name as its length. Throws CannotDraft. */
export function guessScalar(examples: Json[], type: string, stated?: Stated, length?: string): Guess {
  const kinds = [...new Set(examples.map(kindOf))];
  const [kind = /^(bigint|float)$/.test(type) ? "number" : type] = kinds;
  if (kinds.length > 1) throw new CannotDraft(`mixes values of the kinds ${kinds.join(" and ")}`);
  if (kind === "number") return guessNumber(examples as number[], type, stated);
  if (kind === "string") return guessString(examples as string[], length, stated);
  if (kind === "boolean") return { code: "boolean()", words: "true or false" };
  throw new CannotDraft(kind === "any" ? "has no type, and no case shows one" : `holds a value of the kind ${kind}`);
}
