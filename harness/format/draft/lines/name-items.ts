// Gives names to a layout that was found in the samples: the statement's own where they fit, and plain ones otherwise.

import type { Constraints } from "../statement/constraints.js";
import { evaluate, namesIn, variablesIn } from "../statement/formula.js";
import type { Mention } from "./from-prose.js";
import { allBlocks, type Block, countsIn, type Item, itemsOf, sizesIn } from "./layout.js";
import { isInteger, type Sightings } from "./read-sample.js";

const PLAIN_NAMES = { count: "NMQKLRS", scalar: "KXYZWVU", list: "ABCDEFG", word: "STUVW", field: "abcdefgh" };

export function rename(blocks: Block[], item: Item, name: string): void {
  for (const found of countsIn(blocks).flatMap(variablesIn)) if (found.name === item.name) found.name = name;
  item.name = name;
}

const isInLines = (blocks: Block[], item: Item): boolean =>
  allBlocks(blocks).some(
    (block) => (block.kind === "lines" || block.kind === "queries") && itemsOf([block]).includes(item),
  );

/** Items and mentions keep their order, so the best pairing is found as a longest common subsequence is. */
export function takeNames(blocks: Block[], mentions: Mention[], sightings: Sightings, constraints: Constraints): void {
  const counts = sizesIn(blocks);
  const items = itemsOf(blocks);
  const worthOf = (item: Item, { name, isIndexed, isCount }: Mention): number => {
    const values = (sightings.get(item) ?? [])
      .filter(({ token }) => isInteger(token))
      .map(({ token }) => BigInt(token));
    const isBroken = constraints.boundsOn(name, "value").some(({ side, limit }) => {
      const bound = evaluate(limit);
      return (
        bound !== undefined && (values.length === 0 || values.some((it) => (side === "min" ? it < bound : it > bound)))
      );
    });
    if (isBroken && !constraints.boundsOn(name, "length").length) return 0;
    if (item.kind === "list") return isIndexed ? 3 : isCount ? 0 : 0.5;
    if (isInLines(blocks, item)) return isIndexed ? 3 : isCount && !counts.has(item.name) ? 0 : 1.5;
    return isIndexed ? 0.5 : 2 + Number(isCount && counts.has(item.name));
  };
  type Pairing = { worth: number; pairs: [Item, Mention][] };
  let previous: Pairing[] = Array.from({ length: mentions.length + 1 }, () => ({ worth: 0, pairs: [] }));
  for (const item of items) {
    const current = [previous[0]!];
    for (const [at, mention] of mentions.entries()) {
      const { worth, pairs } = previous[at]!;
      const paired: Pairing = { worth: worth + worthOf(item, mention), pairs: [...pairs, [item, mention]] };
      current.push(
        [previous[at + 1]!, paired].reduce((best, other) => (other.worth > best.worth ? other : best), current[at]!),
      );
    }
    previous = current;
  }
  for (const [item, { name }] of previous.at(-1)!.pairs) {
    rename(blocks, item, name);
    item.isUnnamed = false;
  }
}

export function givePlainNames(blocks: Block[], sightings: Sightings, reserved: Iterable<string>): void {
  const counts = sizesIn(blocks);
  const testCounts = new Set(
    allBlocks(blocks).flatMap((block) => (block.kind === "tests" && block.count ? namesIn(block.count) : [])),
  );
  const taken = new Set([...reserved, ...itemsOf(blocks).map(({ name }) => name)]);
  const groups = allBlocks(blocks).flatMap((block) =>
    block.kind === "tests" ? [] : block.kind === "queries" ? [...block.kinds.values()] : [block.items],
  );
  for (const items of groups) {
    const isRecord =
      isInLines(blocks, items[0]!) &&
      (items.length > 1 || !allBlocks(blocks).some((block) => block.kind === "lines" && block.items === items));
    const names = isRecord ? new Set([...taken, ...items.map(({ name }) => name)]) : taken;
    for (const item of items.filter(({ isUnnamed }) => isUnnamed)) {
      const isWord =
        item.kind === "letters" ||
        item.name[0] === "s" ||
        sightings.get(item)?.some(({ token }) => /[^-\d.]/.test(token));
      const role = isRecord
        ? "field"
        : counts.has(item.name)
          ? "count"
          : isWord
            ? "word"
            : item.kind === "list" || isInLines(blocks, item)
              ? "list"
              : "scalar";
      const letters = [...(testCounts.has(item.name) ? "T" : ""), ...PLAIN_NAMES[role]];
      const name = letters.find((letter) => !names.has(letter)) ?? `${letters[0]}${names.size}`;
      names.add(name);
      rename(blocks, item, name);
    }
  }
}
