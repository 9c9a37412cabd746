// How an input's values are laid out on its lines, apart from their bounds.

import { type Formula, namesIn } from "../statement/formula.js";

/** One named part of a line. */
export interface Item {
  /** `list` is `count` values, `letters` is one word of that length, and `text` is the rest of the line. */
  kind: "value" | "list" | "letters" | "text" | "literal";
  name: string;
  /** Absent in a list that goes on to the end of its line. */
  count?: Formula;
  /** What the statement calls it, where a format cannot. */
  statedName?: string;
  /** It and its neighbour seem to be vertices or positions, of which `of` is the number. */
  pair?: { of: Item; base: bigint };
  /** The statement does not name it. */
  isUnnamed?: boolean;
  /** Where it stands in a list: the index that the statement gives to the first. */
  firstIndex?: bigint;
}

/** Without a count, lines go on until the sentinel, or else until the input ends. */
export interface Repeated {
  count?: Formula;
  sentinel?: string;
}

export type Block =
  | { kind: "line"; items: Item[] }
  | ({ kind: "lines"; items: Item[] } & Repeated)
  /** Lines of several kinds, each known by its first word. */
  | ({ kind: "queries"; kinds: Map<string, Item[]> } & Repeated)
  | ({ kind: "tests"; blocks: Block[] } & Repeated);

export const value = (name: string, isUnnamed?: boolean): Item => ({ kind: "value", name, isUnnamed });

export function itemsOf(blocks: Block[]): Item[] {
  return blocks.flatMap((block) => {
    if (block.kind === "tests") return itemsOf(block.blocks);
    return block.kind === "queries" ? [...block.kinds.values()].flat() : block.items;
  });
}

export function allBlocks(blocks: Block[]): Block[] {
  return blocks.flatMap((block) => (block.kind === "tests" ? [block, ...allBlocks(block.blocks)] : block));
}

/** The names that say how many there are of something. */
export function sizesIn(blocks: Block[]): Set<string> {
  return new Set([...countsIn(blocks).flatMap(namesIn), ...itemsOf(blocks).flatMap(({ pair }) => pair?.of.name ?? [])]);
}

export function countsIn(blocks: Block[]): Formula[] {
  return [...allBlocks(blocks), ...itemsOf(blocks)].flatMap((part) => ("count" in part && part.count) || []);
}
