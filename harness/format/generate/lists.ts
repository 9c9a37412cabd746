import type { Place } from "../design/design.js";
import {
  amountIn,
  amountOf,
  countedFields,
  elementsOf,
  identityOf,
  innerScope,
  isUniform,
  type ListNode,
  type Node,
  resolve,
  type Scope,
  sortedByKey,
} from "../model.js";
import { amountFor } from "../rules/totals.js";
import type { ListDraw } from "./context.js";
import { copyContext, DeadEnd, type DrawContext } from "./context.js";
import { drawDistinct, drawDistinctInShape, drawDistinctIntegers, integerRange } from "./distinct.js";
import { countName, drawLength, roomForEach, SHARED } from "./sizes.js";

type Draw = (node: Node, name: string, scope: Scope, context: DrawContext) => unknown;

/** What is kept back for each later test, when the first takes all that it can. */
const SMALL_TEST = 4;

export function drawList(node: ListNode, name: string, outerScope: Scope, outer: DrawContext, draw: Draw): unknown[] {
  const count = drawLength(node.count, name, outerScope, outer);
  const counter = countName(node.count, name);
  const place: Place = { at: 0, count, isTest: node.layout === "blocks", outer: outer.place };
  const context = copyContext(outer);
  context.place = place;
  context.joint = undefined;
  context.nested = count > 1;
  context.room = roomForEach(count, outer);
  context.enclosing = outer.enclosing && [...outer.enclosing, counter];
  const scope = outer.enclosing ? { ...outerScope, [SHARED]: new Set(Object.keys(outerScope)) } : outerScope;
  const elementAt = elementsOf(node, scope);

  context.work.done += count;
  if (count === 0) return [];

  let previous: unknown;
  const next = (position: number, within: DrawContext = context): unknown => {
    place.at = position;
    outer.latest.number = undefined;
    previous = draw(elementAt(position, previous), name, scope, within);
    return previous;
  };
  const list: ListDraw = { name, counter, count, context, next };
  let items = drawItems(list, node, scope);
  if (isUniform(node) || node.rules.sortedBy) items = arrange(node, items, context);
  if (node.rules.whole) items = meetWholeRule(list, node, items, scope);
  if (typeof items[0] === "number" || typeof items[0] === "bigint") outer.latest.list = items as number[];
  return items;
}

function drawItems(list: ListDraw, node: ListNode, scope: Scope): unknown[] {
  const { name, count, context, next } = list;
  const { distinctBy, sum, mostInAll } = node.rules;
  const element = isUniform(node) ? resolve(node.element, scope) : undefined;
  if (sum) return drawWithinSums(list, sum);
  if (mostInAll !== undefined && element?.kind === "word")
    return drawWithinSums(list, { [name]: Number(amountFor(mostInAll, scope)) });
  if (distinctBy) {
    const range = element && integerRange(element, name, scope, context);
    if (!range) return drawDistinct(list, distinctBy);
    if (mostInAll === undefined) return drawDistinctInShape(list, range, distinctBy);
    const magnitude = Math.min(context.magnitude, Number(amountFor(mostInAll, scope)) / count);
    return drawDistinctIntegers(
      { ...list, context: Object.assign(copyContext(context), { magnitude }) },
      range,
      distinctBy,
    );
  }
  const repeatsFew = (context.values === "equal" || context.values === "few") && context.noise === 0 && !context.design;
  if (repeatsFew && element && element.kind !== "variants") return drawFromFew(list);
  const items: unknown[] = [];
  for (let position = 0; position < count; position++) items.push(next(position));
  return items;
}

function meetWholeRule(
  { name, counter, count, context }: ListDraw,
  node: ListNode,
  drawn: unknown[],
  scope: Scope,
): unknown[] {
  const { whole, sortedBy, distinctBy } = node.rules;
  const mended = whole!.mend(drawn, resolve(node.element, scope), scope, context.random);
  const items = sortedBy ? arrange(node, mended, context) : mended;
  const repeats = distinctBy && new Set(items.map((item) => identityOf(distinctBy(item)))).size < count;
  const fault = whole!.fault(items, scope) ?? (repeats && "has too many elements to be distinct");
  if (!fault || context.enclosing) return items;
  // A bound on a total is easier to meet with fewer elements, and a grid's rules with more cells.
  const isTotal = node.rules.isTotal && counter !== undefined;
  throw new DeadEnd(`${name} ${fault}`, isTotal ? { cap: [counter.replace("[]", ""), Math.floor(count * 0.6)] } : {});
}

function drawFromFew({ count, context: { values, random }, next }: ListDraw): unknown[] {
  const pool: unknown[] = [];
  for (let left = values === "equal" ? 1 : random.int(2, 4); left > 0; left--) pool.push(next(0));
  const items: unknown[] = [];
  // Copies, as a condition's constructor may change one in place.
  while (items.length < count) items.push(copyOf(random.pick(pool)));
  return items;
}

/** A key is a field of the elements, an expression in those, or the list's own name for the elements themselves. */
function drawWithinSums({ name, counter, count, context, next }: ListDraw, sum: Record<string, number>): unknown[] {
  const left = { ...sum };
  const caps = new Map(context.caps);
  const isHuge = context.sizing === "max" && context.room * count >= 1e6;
  const within = Object.assign(copyContext(context), { caps, summed: true });
  if (isHuge) within.room = Number.POSITIVE_INFINITY;
  const expressions = Object.keys(sum).filter((key) => countedFields(key).length > 1);
  return Array.from({ length: count }, (_, position) => {
    const later = count - position - 1;
    const takesMost = context.design?.lopsided && position === 0;
    const shareOf = (key: string): number =>
      Math.max(Math.floor(left[key]! / (later + 1)), takesMost ? left[key]! - SMALL_TEST * later : 0);
    for (const field in left) caps.set(field, Math.min(context.caps.get(field) ?? left[field]!, shareOf(field)));
    if (expressions.length > 0)
      within.joint = expressions.map((expression) => ({ expression, min: 0, max: shareOf(expression) }));
    const item = next(
      position,
      takesMost ? Object.assign(copyContext(within), { room: within.room * count, nested: false }) : within,
    ) as Scope;
    for (const field in left) {
      left[field]! -= typeof item === "object" ? amountIn(item, field) : amountOf(item);
      if (left[field]! >= 0) continue;
      throw new DeadEnd(`the sum of ${field} in ${name} cannot stay within ${sum[field]}`, {
        cap: counter ? [counter.replace("[]", ""), position] : undefined,
      });
    }
    return item;
  });
}

/** Puts the items in the order that the format demands, or else in the one that the style asks for. */
function arrange({ rules, layout }: ListNode, items: unknown[], { order, edition }: DrawContext): unknown[] {
  if (!rules.sortedBy && (order === "random" || layout === "blocks")) return items;
  const keyOf = rules.sortedBy ?? rules.distinctBy ?? ((item: unknown): unknown => item);
  // The first edition goes by the first item alone. That spoils an attempt at a mixed choice, which is then made again.
  const areNumbers = edition > 1 ? items.every((item) => typeof item === "number") : typeof items[0] === "number";
  const plain = areNumbers && items.every((item) => keyOf(item) === item);
  const sorted = plain ? Array.from(Float64Array.from(items as number[]).sort()) : sortedByKey(items, keyOf);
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
