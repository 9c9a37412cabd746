// Lists whose elements must all differ.

import { shapeOf } from "../design/shaped-values.js";
import { KeySet } from "../key-set.js";
import type { IntNode, Node, Scope } from "../model.js";
import { identityOf, indexRange } from "../model.js";
import type { DrawContext, ListDraw } from "./context.js";
import { copyContext, DeadEnd, loosened } from "./context.js";
import { drawsNegative, narrowed, nearZero } from "./scalars.js";

const TRIES_FOR_A_NEW_VALUE = 200;

function tooFew({ name, counter, count: needed }: ListDraw, available: number): DeadEnd {
  const cap: [string, number] | undefined = counter ? [counter.replace("[]", ""), available] : undefined;
  return new DeadEnd(`${name} needs ${needed} distinct values, but has only ${available} to choose from`, {
    floor: needed + 1,
    cap,
  });
}

export function drawDistinct(list: ListDraw, keyOf: (item: unknown) => unknown): unknown[] {
  const { count, context, next } = list;
  const seen = new KeySet();
  return Array.from({ length: count }, (_, position) => {
    for (let attempt = 0; attempt < TRIES_FOR_A_NEW_VALUE; attempt++, context.work.done++) {
      const wide =
        attempt > 8
          ? Object.assign(copyContext(context), { magnitude: Number.POSITIVE_INFINITY, room: context.room + attempt })
          : context;
      const item = next(position, loosened(wide, attempt * 4));
      if (seen.add(identityOf(keyOf(item)))) return item;
    }
    throw tooFew(list, position);
  });
}

export function integerRange(node: Node, name: string, scope: Scope, context: DrawContext): IntNode | undefined {
  if ((node.kind !== "int" && node.kind !== "index") || "prime" in node) return undefined;
  const [low, high] = node.kind === "int" ? [node.min, node.max] : indexRange(node, scope);
  const [min, max] = narrowed(low, high, name, context);
  return { kind: "int", min, max, signed: node.kind === "int" && node.signed };
}

/** Where a shape repeats values, distinct ones take their places in the same order. */
export function drawDistinctInShape(list: ListDraw, range: IntNode, keyOf: (item: unknown) => unknown): number[] {
  if (!shapeOf(list.name, list.context)) return drawDistinctIntegers(list, range, keyOf);
  const items = Array.from({ length: list.count }, (_, position) => list.next(position) as number);
  if (new Set(items.map((item) => identityOf(keyOf(item)))).size === items.length) return items;
  const distinct = Float64Array.from(drawDistinctIntegers(list, range, keyOf)).sort();
  for (const [rank, position] of [...items.keys()].sort((a, b) => items[a]! - items[b]!).entries())
    items[position] = distinct[rank]!;
  return items;
}

export function drawDistinctIntegers(list: ListDraw, range: IntNode, keyOf: (item: unknown) => unknown): number[] {
  const { count, context } = list;
  const { random, values } = context;
  const seen = new KeySet();
  const items: number[] = [];
  const add = (value: number): unknown =>
    items.length < count && seen.add(identityOf(keyOf(value))) && items.push(value);
  const offer = (size: number): unknown =>
    items.length < count && add(range.signed && drawsNegative(context) ? 0 - size : size);
  const [min, max] = nearZero(range.min, range.max, Math.max(context.magnitude, count));
  offerStyled(list, min, max, offer);
  if (max - min > 2 * count) {
    for (let tries = 8 * count + 64; tries > 0 && items.length < count; tries--) offer(random.int(min, max));
  }
  if (items.length < count) {
    const [low, high] =
      max - min < count ? nearZero(range.min, range.max, 4 * count) : [min, Math.min(max, min + 4 * count)];
    const sizes = random.shuffle(Array.from({ length: high - low + 1 }, (_, step) => low + step));
    for (const size of sizes) offer(size);
    if (range.signed) for (const value of sizes.flatMap((size) => [size, 0 - size])) add(value);
  }
  if (items.length < count) throw tooFew(list, items.length);
  return values === "random" && max - min > 2 * count ? items : random.shuffle(items);
}

/** Offers the values that the style asks for. Random ones make up the rest. */
function offerStyled({ count, context }: ListDraw, min: number, max: number, offer: (size: number) => unknown): void {
  const { random, values } = context;
  // Distinct values cannot be equal, so they come as near to it as they can: a run with no gaps.
  if (context.noise === 0 && (values === "min" || values === "max" || values === "equal")) {
    const start = values === "equal" ? random.int(min, Math.max(min, max - count + 1)) : min;
    for (let step = 0; step < count && step <= max - min; step++) offer(values === "max" ? max - step : start + step);
  } else if (values === "edges" || values === "mixed") {
    for (let step = Math.min(count, 4); step > 0; step--) if (random.chance(0.5)) offer(random.pick([min, max]));
  }
}
