import { hashBytes } from "../../support/hash.js";
import type { Scope, StructNode } from "../model.js";
import { parseInput } from "../parse.js";
import { printInput } from "../print.js";
import { type Edit, Rebuilder } from "./rebuild.js";
import { type Changes, type Dimension, isSimpler } from "./sites.js";

/** Yields each candidate's text, and is told whether it still fails. The shrinker itself runs nothing. */
export type Shrinking<T = void> = Generator<string | undefined, T, boolean>;

/** The smallest failing input so far. */
export class State {
  improvements = 0;
  #value: Scope;
  #dimensions: Dimension[] | undefined;
  #sites: Rebuilder["sites"] | undefined;
  readonly #tried = new Set<string>();

  constructor(
    readonly struct: StructNode,
    value: Scope,
  ) {
    this.#value = value;
  }

  get dimensions(): Dimension[] {
    this.#dimensions ??= this.#list(this.#value, "dimensions").dimensions;
    return this.#dimensions;
  }

  get sites(): Rebuilder["sites"] {
    this.#sites ??= this.#list(this.#value, "sites").sites;
    return this.#sites;
  }

  /** Keeps the edit if the result is valid, simpler, and still fails. */
  *attempt(edit: Edit): Shrinking<boolean> {
    const candidate = this.#make(edit);
    // Yielding nothing lets the caller look at its clock during a long run of invalid candidates.
    if (!(yield candidate?.text) || !candidate) return false;
    this.#value = candidate.value;
    this.#dimensions = this.#sites = undefined;
    this.improvements++;
    return true;
  }

  /** Sets sites, given by their position, to new values. */
  *assign(values: [position: number, value: bigint][]): Shrinking<boolean> {
    const changes: Changes = new Map();
    for (const [position, value] of values) {
      const site = this.sites[position];
      if (site && site.value !== value) site.set(changes, value);
    }
    return changes.size > 0 && (yield* this.attempt({ changes }));
  }

  #make(edit: Edit): { text: string; value: Scope } | undefined {
    try {
      const text = printInput(this.struct, new Rebuilder(edit).struct(this.struct, this.#value));
      const identity = text.length > 64 ? hashBytes(text) : text;
      if (this.#tried.has(identity)) return undefined;
      this.#tried.add(identity);
      const value = parseInput(this.struct, text);
      return edit.cut || isSimpler(this.#list(value, "sites").sites, this.sites) ? { text, value } : undefined;
    } catch {
      // A half-repaired value can make the format's own functions throw, which only means that it is not valid.
      return undefined;
    }
  }

  #list(value: Scope, listing: "dimensions" | "sites"): Rebuilder {
    const rebuilder = new Rebuilder({}, listing);
    rebuilder.struct(this.struct, value);
    return rebuilder;
  }
}
