// Reads a sample by a layout, to see whether it fits and what values it has.

import { append } from "../../../support/collections.js";
import { evaluate } from "../statement/formula.js";
import type { Block, Item, Repeated } from "./layout.js";

export type Scope = Record<string, bigint>;

/** A value in a sample. */
export interface Sighting {
  token: string;
  /** The integers before it that its bounds could name. */
  scope: Scope;
  /** The same for all the elements of one list. */
  list?: object;
  position: number;
}

export type Sightings = Map<Item, Sighting[]>;

/** A sample's lines, as words. */
export type SampleLines = string[][];

export const isInteger = (token: string): boolean => /^(0|-?[1-9]\d{0,400})$/.test(token);

export function sampleOf(text: string): SampleLines {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => line.split(/[ \t]+/).filter(Boolean));
}

export class SampleReader {
  /** The next line. */
  at = 0;
  readonly scope: Scope = Object.create(null);

  constructor(
    readonly sample: SampleLines,
    readonly sightings?: Sightings,
  ) {}

  get isAtEnd(): boolean {
    return this.at >= this.sample.length;
  }

  read(blocks: Block[], scope = this.scope): boolean {
    return blocks.every((block) => {
      if (block.kind === "line") return this.#readLine(block.items, scope, undefined, 0);
      const list = {};
      return this.#repeat(block, scope, (position) => {
        const inner: Scope = Object.create(scope);
        if (block.kind === "tests") return this.read(block.blocks, inner);
        if (block.kind === "lines") return this.#readLine(block.items, inner, list, position);
        const items = block.kinds.get(this.sample[this.at]?.[0] ?? "");
        return items !== undefined && this.#readLine(items, inner, list, position, 1);
      });
    });
  }

  #repeat({ count, sentinel }: Repeated, scope: Scope, read: (position: number) => boolean): boolean {
    const times = count ? Number(evaluate(count, (name) => scope[name]) ?? -1) : Infinity;
    if (count && !(times >= 0 && times <= this.sample.length + 100)) return false;
    for (let position = 0; position < times; position++) {
      if (sentinel !== undefined && this.sample[this.at]?.join(" ") === sentinel) return ++this.at > 0;
      if (!count && this.isAtEnd) return sentinel === undefined && position > 0;
      if (!read(position)) return false;
    }
    return true;
  }

  /** Past the end there are only empty lines, which an empty list fits. */
  #readLine(items: Item[], scope: Scope, list: object | undefined, position: number, from = 0): boolean {
    const words = this.sample[this.at++] ?? [];
    let next = from;
    for (const item of items) {
      const count = item.count ? Number(evaluate(item.count, (name) => scope[name]) ?? -1) : words.length - next;
      const taken =
        item.kind === "list" || item.kind === "text" ? count : item.kind === "letters" ? Math.min(1, count) : 1;
      if (taken < (item.count ? 0 : 1) || next + taken > words.length) return false;
      const tokens = item.kind === "text" ? [words.slice(next).join(" ")] : words.slice(next, next + taken);
      next += taken;
      const [token = ""] = tokens;
      if ((item.kind === "letters" && token.length !== count) || (item.kind === "literal" && token !== item.name))
        return false;
      if (item.kind === "value" && isInteger(token)) scope[item.name] = BigInt(token);
      if (!this.sightings) continue;
      const own = item.kind === "list" ? {} : list;
      for (const [at, token] of tokens.entries())
        append(this.sightings, item, { token, scope, list: own, position: item.kind === "list" ? at : position });
    }
    return next === words.length;
  }
}

/** Whether each sample fits, to its end. */
export function fitsSamples(blocks: Block[], samples: SampleLines[], sightings?: Sightings): boolean {
  return samples.every((sample) => {
    const reader = new SampleReader(sample, sightings);
    return reader.read(blocks) && reader.isAtEnd;
  });
}
