import type { Random } from "./random.js";

export const RECIPE_CHOICES = {
  values: ["random", "min", "max", "edges", "mixed", "equal", "few"],
  order: ["random", "sorted", "reversed", "alternating"],
  shape: ["random", "path", "star", "binary", "caterpillar", "dense"],
  split: ["one", "few", "many"],
  sign: ["random", "positive", "negative"],
  balance: ["even", "first", "last"],
} as const;

type Choice<K extends keyof typeof RECIPE_CHOICES> = (typeof RECIPE_CHOICES)[K][number];

/** Narrower bounds by field name: a range, or one value. A list's name bounds its elements. */
export type Bounds = Record<string, number | bigint | readonly [min: number | bigint, max: number | bigint]>;

/** How to draw an input. */
export interface InputStyle {
  bounds?: Bounds;
  /** `"min"`, `"max"`, or about this many elements. Default: `"max"`. */
  size?: "min" | "max" | number;
  /** How far values may stray from the one nearest 0. Default: as far as their bounds allow. */
  magnitude?: number;
  /** `edges` are bounds and powers of 2 and 10; `mixed` has every number of digits; `few` has many repeats. */
  values?: Choice<"values">;
  order?: Choice<"order">;
  /** Of trees and graphs. */
  shape?: Choice<"shape">;
  /** Of an input with several tests: one huge, a few large, or many tiny. */
  split?: Choice<"split">;
  /** Of an input with several sizes: all large, or only the first or the last. */
  balance?: Choice<"balance">;
  /** Of `signed` fields. */
  sign?: Choice<"sign">;
}

/** One entry of a plan: a style, a value built by hand, or a standalone generator. */
export type Recipe<T> = {
  /** How many cases to make, each with its own seed. Default: 1. */
  count?: number;
  group?: string;
} & (
  | InputStyle
  | { value: T | ((random: Random) => T) }
  | {
      /** A program in any language, from the problem's folder. It gets a seed, then `args`, and prints the input. */
      generator: string;
      args?: (string | number)[];
    }
);

export interface Plan {
  cases: { name: string; recipe: Recipe<unknown> }[];
  groups: { name: string; bounds: Bounds }[];
  defaults: boolean;
}
