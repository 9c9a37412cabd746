// Numbers on which arithmetic and number theory go wrong.

import { remember } from "../../support/collections.js";
import { isPrime, nearestPrime } from "../rules/primes.js";

const LARGEST = 2n ** 64n;
const NEAR_THE_TOP = 12;

/** Composite numbers that pass Fermat's test for most bases, or the Miller–Rabin test for a usual set (OEIS A014233). */
const PSEUDOPRIMES = `341 561 1105 1729 2047 2465 2821 6601 8911 41041 825265 1373653 9080191 25326001 321197185 3215031751
  4759123141 5394826801 1122004669633 2152302898747 3474749660383 341550071728321 3825123056546413051`;

const withNeighbours = (values: bigint[]): bigint[] => values.flatMap((value) => [value - 1n, value, value + 1n]);

function series(first: bigint, next: (value: bigint, before: bigint) => bigint): bigint[] {
  const values = [first];
  while (values.at(-1)! < LARGEST) values.push(next(values.at(-1)!, values.at(-2) ?? 1n));
  return values;
}

/** The whole part of a root. */
function rootOf(value: bigint, degree: bigint): bigint {
  let root = 0n;
  for (let bit = 1n << BigInt(value.toString(2).length); bit > 0n; bit >>= 1n)
    if ((root + bit) ** degree <= value) root += bit;
  return root;
}

const pronic = (side: bigint): bigint => side * (side + 1n);

function primesUpTo(max: bigint): bigint[] {
  const primes: bigint[] = [];
  for (let below = max; below > 1n && primes.length < NEAR_THE_TOP; below = primes.at(-1)! - 1n)
    primes.push(nearestPrime(below, 2n, max));
  return primes;
}

/** Carmichael numbers of the form (6k + 1)(12k + 1)(18k + 1), which have no small factor. */
function carmichaelsUpTo(max: bigint): bigint[] {
  const found: bigint[] = [];
  for (let k = rootOf(max / 1296n, 3n); k > 0n && found.length < 3; k--) {
    const factors = [6n * k + 1n, 12n * k + 1n, 18n * k + 1n];
    if (factors.every(isPrime)) found.push(factors[0]! * factors[1]! * factors[2]!);
  }
  return found;
}

let highlyComposite: bigint[] | undefined;

/** Numbers with more divisors than any smaller one. Their primes' exponents never rise. */
function listHighlyComposite(): bigint[] {
  const candidates: [value: bigint, divisors: number][] = [];
  const extend = (value: bigint, divisors: number, prime: bigint, mostExponent: number): void => {
    candidates.push([value, divisors]);
    const next = nearestPrime(prime + 1n, prime + 1n, LARGEST);
    for (
      let exponent = 1, grown = value * prime;
      exponent <= mostExponent && grown < LARGEST;
      exponent++, grown *= prime
    )
      extend(grown, divisors * (exponent + 1), next, Math.min(exponent, 4));
  };
  extend(1n, 1, 2n, 10);
  const records: typeof candidates = [];
  for (const candidate of candidates.sort(([a], [b]) => (a < b ? -1 : 1)))
    if (candidate[1] > (records.at(-1)?.[1] ?? 0)) records.push(candidate);
  return records.map(([value]) => value);
}

const POWERS_OF_TWO = withNeighbours(series(1n, (value) => 2n * value));
const POWERS_OF_TEN = withNeighbours(series(1n, (value) => 10n * value));

export const FAMILIES: Record<string, { words: string; upTo(max: bigint): bigint[] }> = {
  primes: { words: "the largest primes", upTo: primesUpTo },
  semiprimes: {
    words: "products of two large primes",
    upTo: (max) => primesUpTo(rootOf(max, 2n)).flatMap((prime, _, [largest]) => [prime * prime, prime * largest!]),
  },
  pseudoprimes: {
    words: "composite numbers that pass for primes",
    upTo: (max) => [...PSEUDOPRIMES.split(/\s+/).map(BigInt), ...carmichaelsUpTo(max < LARGEST ? max : LARGEST)],
  },
  divisible: {
    words: "numbers with the most divisors",
    upTo: () => {
      highlyComposite ??= listHighlyComposite();
      return highlyComposite;
    },
  },
  powersOfTwo: {
    words: "powers of 2 and their neighbours",
    upTo: () => POWERS_OF_TWO,
  },
  powersOfTen: {
    words: "powers of 10 and their neighbours",
    upTo: () => POWERS_OF_TEN,
  },
  ones: { words: "numbers such as 1, 11 and 111", upTo: () => series(1n, (value) => 10n * value + 1n) },
  fibonacci: { words: "Fibonacci numbers", upTo: () => series(1n, (value, before) => value + before) },
  triangular: {
    words: "large sums 1 + 2 + … + k, their doubles, and their neighbours",
    upTo: (max) =>
      withNeighbours(
        [1n, 2n].flatMap((divisor) => [1n, 2n, 3n].map((less) => pronic(rootOf(divisor * max, 2n) - less) / divisor)),
      ),
  },
  powers: {
    words: "large squares and cubes, and their neighbours",
    upTo: (max) =>
      withNeighbours([2n, 3n].flatMap((degree) => [0n, 1n, 2n].map((less) => (rootOf(max, degree) - less) ** degree))),
  },
};

const MOST_KNOWN = 2000;
/** By family and maximum. Bounds often depend on other fields, so the same ones come again and again. */
const known = new Map<string, Map<number | bigint, bigint[]>>();

/** The family's members from `min` to `max`, ascending. */
export function membersOf(family: string, min: number | bigint, max: number | bigint): bigint[] {
  const byMax = remember(known, family, () => new Map<number | bigint, bigint[]>());
  if (byMax.size > MOST_KNOWN) byMax.clear();
  const members = remember(byMax, max, () =>
    [...new Set(FAMILIES[family]!.upTo(BigInt(max > 1 ? max : 1)))]
      .filter((value) => value <= max)
      .sort((a, b) => (a < b ? -1 : 1)),
  );
  return members[0]! < min ? members.filter((value) => value >= min) : members;
}
