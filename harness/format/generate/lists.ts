import { KeySet } from "../key-set.js";
import {
  amountOf,
  compareValues,
  elementsOf,
  type IntNode,
  identityOf,
  indexRange,
  innerScope,
  type ListNode,
  type Node,
  type Scope,
  variesByPosition,
} from "../model.js";
import { DeadEnd, type DrawContext, loosened } from "./context.js";
import { drawsNegative, narrowed, nearZero } from "./scalars.js";
import { countName, drawLength, roomForEach, SHARED } from "./sizes.js";

type Draw = (node: Node, name: string, scope: Scope, context: DrawContext) => unknown;

const TRIES_FOR_A_NEW_VALUE = 200;

export function drawList(node: ListNode, name: string, outerScope: Scope, outer: DrawContext, draw: Draw): unknown[] {
  const count = drawLength(node.count, name, outerScope, outer);
  const counter = countName(node.count, name);
  const context = {
    ...outer,
    nested: count > 1,
    room: roomForEach(count, outer),
    enclosing: outer.enclosing && [...outer.enclosing, counter],
  };
  const scope = outer.enclosing ? { ...outerScope, [SHARED]: new Set(Object.keys(outerScope)) } : outerScope;
  const elementAt = elementsOf(node, scope);
  const { distinctBy, sum } = node.rules;
  const free = !variesByPosition(node.element);
  context.work.done += count;
  if (count === 0) return [];

  const next = (position: number, within: DrawContext = context): unknown =>
    draw(elementAt(position), name, scope, within);
  const list: ListDraw = { name, counter, count, context, next };
  const repeatsFew = free && (context.values === "equal" || context.values === "few") && context.noise === 0;
  let items: unknown[] = [];
  if (sum) items = drawWithinSums(list, sum);
  else if (distinctBy) {
    const range = free ? integerRange(elementAt(0), name, scope, context) : undefined;
    items = range ? drawDistinctIntegers(list, range, distinctBy) : drawDistinct(list, distinctBy);
  } else if (repeatsFew && elementAt(0).kind !== "variants") items = drawFromFew(list);
  else for (let position = 0; position < count; position++) items.push(next(position));
  return free || node.rules.sortedBy ? arrange(node, items, context) : items;
}

/** A list that is being drawn. `counter` is the field that counts it, and `next` draws an element. */
interface ListDraw {
  name: string;
  counter: string | undefined;
  count: number;
  context: DrawContext;
  next: (position: number, within?: DrawContext) => unknown;
}

function drawFromFew({ count, context: { values, random }, next }: ListDraw): unknown[] {
  const pool = Array.from({ length: values === "equal" ? 1 : random.int(2, 4) }, () => next(0));
  // Copies, as a condition's constructor may change one in place.
  return Array.from({ length: count }, () => copyOf(random.pick(pool)));
}

function tooFew({ name, counter, count: needed }: ListDraw, available: number): DeadEnd {
  const cap: [string, number] | undefined = counter ? [counter.replace("[]", ""), available] : undefined;
  return new DeadEnd(`${name} needs ${needed} distinct values, but has only ${available} to choose from`, {
    floor: needed + 1,
    cap,
  });
}

function drawWithinSums({ name, counter, count, context, next }: ListDraw, sum: Record<string, number>): unknown[] {
  const left = { ...sum };
  const caps = new Map(context.caps);
  const isHuge = context.sizing === "max" && context.room * count >= 1e6;
  const within = { ...context, caps, summed: true, room: isHuge ? Number.POSITIVE_INFINITY : context.room };
  return Array.from({ length: count }, (_, position) => {
    for (const field in left)
      caps.set(field, Math.min(context.caps.get(field) ?? left[field]!, Math.floor(left[field]! / (count - position))));
    const item = next(position, within) as Scope;
    for (const field in left) {
      left[field]! -= amountOf(item[field]);
      if (left[field]! >= 0) continue;
      throw new DeadEnd(`the sum of ${field} in ${name} cannot stay within ${sum[field]}`, {
        cap: counter ? [counter.replace("[]", ""), position] : undefined,
      });
    }
    return item;
  });
}

function drawDistinct(list: ListDraw, keyOf: (item: unknown) => unknown): unknown[] {
  const { count, context, next } = list;
  const seen = new KeySet();
  return Array.from({ length: count }, (_, position) => {
    for (let attempt = 0; attempt < TRIES_FOR_A_NEW_VALUE; attempt++, context.work.done++) {
      const wide =
        attempt > 8 ? { ...context, magnitude: Number.POSITIVE_INFINITY, room: context.room + attempt } : context;
      const item = next(position, loosened(wide, attempt * 4));
      if (seen.add(identityOf(keyOf(item)))) return item;
    }
    throw tooFew(list, position);
  });
}

function integerRange(node: Node, name: string, scope: Scope, context: DrawContext): IntNode | undefined {
  if (node.kind !== "int" && node.kind !== "index") return undefined;
  const [low, high] = node.kind === "int" ? [node.min, node.max] : indexRange(node, scope);
  const [min, max] = narrowed(low, high, name, context);
  return { kind: "int", min, max, signed: node.kind === "int" && node.signed };
}

function drawDistinctIntegers(list: ListDraw, range: IntNode, keyOf: (item: unknown) => unknown): number[] {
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

/** Puts the items in the order that the format demands, or else in the one that the style asks for. */
function arrange({ rules, layout }: ListNode, items: unknown[], { order }: DrawContext): unknown[] {
  if (!rules.sortedBy && (order === "random" || layout === "blocks")) return items;
  const keyOf = rules.sortedBy ?? rules.distinctBy ?? ((item: unknown): unknown => item);
  const plain = typeof items[0] === "number" && items.every((item) => keyOf(item) === item);
  const sorted = plain
    ? Array.from(Float64Array.from(items as number[]).sort())
    : items.sort((a, b) => compareValues(keyOf(a), keyOf(b)));
  if (rules.sortedBy ? rules.descending : order === "reversed") return sorted.reverse();
  if (rules.sortedBy || order === "sorted") return sorted;
  return sorted.map((_, at) => sorted[at % 2 ? sorted.length - 1 - (at >> 1) : at >> 1]);
}

function copyOf(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  const copy = innerScope(value as Scope);
  for (const name in copy) copy[name] = copyOf(copy[name]);
  return copy;
}
