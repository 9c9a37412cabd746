// Which numbers stand for a pattern's ranks.

import { Random } from "../random.js";
import type { Latest, Shape } from "./design.js";
import { bucketCountFor, dictKeyAt } from "./hash-tables.js";
import { FAMILIES, membersOf } from "./special-numbers.js";

type Numeric = number | bigint;

/** A number as a sum, so that the same code serves bigints without losing their last digits. */
type Sum = [start: Numeric, offset: number];

export interface Ranked {
  rank: number;
  top: number;
  min: Numeric;
  max: Numeric;
}

interface Range {
  words(amount: number): string;
  number(ranked: Ranked, amount: number, latest: Latest): Sum;
}

const nearestZero = ({ min, max }: Ranked): Numeric => (min > 0 ? min : max < 0 ? max : 0);

/** The rank itself, or less where the bounds leave too little room. */
const fitted = ({ rank, top }: Ranked, room: number): number => (top <= room ? rank : Math.round((rank * room) / top));

const upFrom = (start: Numeric, ranked: Ranked): Sum => [start, fitted(ranked, Number(ranked.max) - Number(start))];

function multiple({ rank, top, max }: Ranked, step: number): Sum {
  const available = Math.max(1, Math.floor(Number(max) / step));
  return [0, step * (1 + (top < available ? rank : rank % available))];
}

function member(family: string, ranked: Ranked, skipped: number): Sum {
  const members = membersOf(family, ranked.min, ranked.max);
  return [members.at(-1 - ((ranked.top - ranked.rank + skipped) % members.length)) ?? ranked.max, 0];
}

/** Such numbers often begin with each other, or repeat. */
function ofTwoDigits({ rank, max }: Ranked, amount: number): Sum {
  const random = new Random(rank, amount);
  const length = random.int(1, Math.max(1, String(max).length - 1));
  const block = Array.from({ length: random.int(1, length) }, () => random.int(1, 2)).join("");
  return [BigInt(block.padEnd(length, block)), 0];
}

export const RANGES: Record<string, Range> = {
  low: { words: () => "", number: (ranked) => upFrom(ranked.max > 0 ? nearestZero(ranked) : ranked.min, ranked) },
  least: { words: () => "near the minimum", number: (ranked) => upFrom(ranked.min, ranked) },
  high: {
    words: () => "near the maximum",
    number: ({ rank, top, min, max }) => [max, -fitted({ rank: top - rank, top, min, max }, Number(max) - Number(min))],
  },
  spread: {
    words: (amount) => (amount ? `from ${amount} above the minimum to the maximum` : "over the whole range"),
    number: ({ rank, top, min, max }, amount) =>
      rank === top ? [max, 0] : [min, amount + Math.floor((rank / top) * (Number(max) - Number(min)))],
  },
  twoDigits: { words: () => "written with only the digits 1 and 2", number: ofTwoDigits },
  aboveLeast: { words: (amount) => `${amount} above the minimum`, number: ({ min }, amount) => [min, amount] },
  centred: { words: () => "on both sides of 0", number: ({ rank, top }) => [0, 2 * rank - top] },
  around: { words: (amount) => `near ${amount}`, number: ({ rank, top }, amount) => [amount, rank - (top >> 1)] },
  multiples: { words: (amount) => `as multiples of ${amount}, wrapping round at the maximum`, number: multiple },
  oneBucket: {
    words: () => "all in one bucket of a C++ hash table, wrapping round at the maximum",
    number: (ranked) => multiple(ranked, bucketCountFor(ranked.top + 1, Number(ranked.max))),
  },
  oneProbe: {
    words: () => "along one probe sequence of a Python dict",
    number: ({ rank, top, max }) => [0, dictKeyAt(rank, top + 1, Number(max))],
  },
  beside: {
    words: (amount) =>
      `${amount === 0 ? "the same as" : `${Math.abs(amount)} ${amount > 0 ? "above" : "below"}`} the number before it`,
    number: ({ min }, amount, latest) => [latest.number ?? min, amount],
  },
  after: {
    words: () => "added to the number before it",
    number: ({ rank, min }, _, latest) => [latest.number ?? min, rank],
  },
  ...Object.fromEntries(
    Object.entries(FAMILIES).map(([family, { words }]): [string, Range] => [
      family,
      { words: () => `from ${words}`, number: (ranked, skipped) => member(family, ranked, skipped) },
    ]),
  ),
};

/** It has the type of `min` and `max`, and lies between them. */
export function numberFor({ range = "low", amount = 0 }: Shape, ranked: Ranked, latest: Latest): Numeric {
  const [start, offset] = RANGES[range]!.number(ranked, amount, latest);
  return fitInto(start, offset, ranked.min, ranked.max);
}

export function fitInto(start: Numeric, offset: number, min: Numeric, max: Numeric): Numeric {
  const whole = typeof start === "number" ? Math.round(start) : start;
  const value = typeof min === "bigint" ? BigInt(whole) + BigInt(offset) : Number(whole) + offset;
  return value < min ? min : value > max ? max : value;
}
