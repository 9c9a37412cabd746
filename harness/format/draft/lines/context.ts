// What is known at one place in a format that is being written.

import { append } from "../../../support/collections.js";
import type { Constraints } from "../statement/constraints.js";
import type { Item } from "./layout.js";
import type { Sighting, Sightings } from "./read-sample.js";

/** An earlier integer that a bound may name. */
export interface Known {
  isBig: boolean;
  /** About the most that it can be. */
  most: bigint;
  /** For an index: the count that it lies within, and its first value. */
  index?: { of: string; base: number };
}

export type Visible = Map<string, Known>;

/** A field's code, with the earlier names that it uses. */
export interface WrittenField {
  code: string;
  uses: string[];
  /** It uses `at`, its position in a list. */
  usesPosition?: boolean;
  known?: Known;
}

export class Context {
  /** What was guessed in the step that is being written. */
  guesses: string[] = [];

  constructor(
    readonly constraints: Constraints,
    readonly sightings: Sightings,
    /** The names that are counts, each with the most that it may be where nothing says so. */
    readonly counts: Map<string, bigint>,
    /** With no bound to go by, stay near the samples. Otherwise allow what problems usually do. */
    readonly staysNearSamples: boolean,
  ) {}

  seen(item: Item): Sighting[] {
    return this.sightings.get(item) ?? [];
  }

  /** The values of each list in the samples. */
  lists(item: Item): Sighting[][] {
    const lists = new Map<unknown, Sighting[]>();
    for (const sighting of this.seen(item)) append(lists, sighting.list, sighting);
    return [...lists.values()];
  }
}
