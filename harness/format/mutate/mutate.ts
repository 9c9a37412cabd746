import { append, sum } from "../../support/collections.js";
import type { Scope, StructNode } from "../model.js";
import { parseInput } from "../parse.js";
import { printInput } from "../print.js";
import type { Random } from "../random.js";
import { type Edit, Rebuilder } from "../shrink/rebuild.js";
import type { Changes, Dimension, Site } from "../shrink/sites.js";
import { type Material, VALUE_EDITS } from "./edits.js";

const TRIES = 4;

/** A valid input that others are made from. */
export class Parent {
  readonly #dimensions: Dimension[];
  readonly #material: Material;
  /** The sum of its counts. */
  readonly #size: number;

  constructor(
    readonly struct: StructNode,
    readonly value: Scope,
    { constants, operands }: Pick<Material, "constants" | "operands">,
    /** No edit makes an input much larger than this many elements. */
    readonly maxSize = Number.POSITIVE_INFINITY,
  ) {
    const listing = new Rebuilder({}, "sites");
    listing.struct(struct, value);
    const fields = new Map<string, Site[]>();
    // A signed number has two sites, of which only one is a quantity.
    for (const site of listing.sites) if (!site.isCount) append(fields, `${site.quantity} ${site.field}`, site);
    this.#dimensions = listing.dimensions.filter(({ size }) => size > 0);
    this.#size = sum(this.#dimensions.map(({ size }) => size));
    this.#material = { constants, operands, fields: [...fields.values()], sites: [...fields.values()].flat() };
  }

  /** A graph, or a list of tests, has two counts for its size. */
  get isTooLarge(): boolean {
    return this.#size > 2 * this.maxSize || this.#dimensions.some(({ size }) => size > this.maxSize);
  }

  /** A valid input that differs a little, if one is found in a few tries. */
  mutate(random: Random): string | undefined {
    for (let tries = 0; tries < TRIES; tries++) {
      try {
        const edit = this.#edit(random);
        const rebuilder = new Rebuilder(edit);
        const rebuilt = rebuilder.struct(this.struct, this.value);
        const text = printInput(this.struct, rebuilt);
        const value = rebuilder.isSurelyValid ? rebuilt : parseInput(this.struct, text);
        // Both copies of a doubled stretch are alike, until one is changed.
        if (!edit.cut?.doubles || random.chance(0.5)) return text;
        return new Parent(this.struct, value, this.#material, this.maxSize).mutate(random) ?? text;
      } catch {
        // A half-repaired value can make the format's own functions throw, which only means that it is not valid.
      }
    }
    return undefined;
  }

  #edit(random: Random): Edit {
    const changes: Changes = new Map();
    const cuts = this.#dimensions.length > 0 && (this.#material.fields.length === 0 || random.chance(0.25));
    for (let more = !cuts && this.#material.fields.length > 0; more; more = random.chance(0.3))
      for (const [site, value] of random.pick(VALUE_EDITS)(this.#material, random)) site.set(changes, value);
    if (!cuts) return { changes };
    const dimension = random.pick(this.#dimensions);
    const length = random.chance(0.6) ? 1 : random.int(1, dimension.size);
    const from = random.int(0, dimension.size - length);
    const hasRoom = dimension.size + length <= this.maxSize && !this.isTooLarge;
    const doubles = !dimension.hasVertices && random.chance(0.6) && hasRoom;
    return { cut: { dimension, from, to: from + length, merge: true, doubles } };
  }
}
