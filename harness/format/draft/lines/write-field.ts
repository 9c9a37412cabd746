// One item of a line as a field: a number, a word or a list.

import { alphabetOf } from "../guess.js";
import { codeOf, evaluate, expressionOf, type Formula, namesIn, number } from "../statement/formula.js";
import { type Order, statedAlphabet, statedLength, statedOrder } from "../statement/properties.js";
import { UNNAMED } from "../statement/prose-ranges.js";
import type { Context, Visible, WrittenField } from "./context.js";
import type { Item } from "./layout.js";
import { isInteger } from "./read-sample.js";
import { isNumber, statedRange, writeDecimal, writeInteger } from "./write-number.js";

const LONGEST = { near: 40, usual: 200_000 };
const STEPS_FOR_ORDER = 6;

/** A count as a format takes it: a number, an expression in quotes, or a function. */
export function countCode(count: Formula): string {
  const expression = expressionOf(count);
  if (evaluate(count) !== undefined) return codeOf(count);
  return expression ? `"${expression}"` : `({ ${namesIn(count).join(", ")} }) => ${codeOf(count)}`;
}

/** The same within a line, where there is no function to give. */
function innerCount(count: Formula): Pick<WrittenField, "code" | "uses"> {
  return expressionOf(count) ? { code: countCode(count), uses: [] } : { code: codeOf(count), uses: namesIn(count) };
}

export function alphabetFor(item: Item, context: Context): string {
  const tokens = context.seen(item).map(({ token }) => token);
  const stated = statedAlphabet(context.constraints, item.name, tokens.join(""), item.kind === "text");
  if (stated) return JSON.stringify(stated);
  // One word shows too few of its letters to go by.
  const isGrid = item.kind === "letters" && tokens.length > 2;
  const widened =
    context.staysNearSamples || isGrid
      ? tokens
      : tokens.map((token) => token.replace(/[a-z]/, "$&abcdefghijkl").replace(/[2-9]/, "$&012"));
  const alphabet = JSON.stringify(alphabetOf(widened));
  context.guesses.push(`${item.name} has the letters ${alphabet}`);
  return alphabet;
}

/** A bound such as 10^2000000 is a bound on the number of digits. */
function digitsAllowed(item: Item, context: Context): Formula | undefined {
  const limits = context.constraints
    .boundsOn(item.name, "value")
    .map(({ limit }) =>
      limit.kind === "operation" && limit.operator === "-" && evaluate(limit.right) !== undefined ? limit.left : limit,
    );
  const power = limits.find(
    (limit) =>
      limit.kind === "operation" &&
      limit.operator === "^" &&
      namesIn(limit).length === 0 &&
      evaluate(limit) === undefined,
  );
  return power?.kind === "operation" ? power.right : undefined;
}

function writeWord(item: Item, visible: Visible, context: Context): WrittenField {
  const { constraints } = context;
  const tokens = context.seen(item).map(({ token }) => token);
  const digits = digitsAllowed(item, context);
  const alphabet = digits
    ? JSON.stringify(alphabetOf([...tokens, "012", /[A-F]/.test(tokens.join("")) ? "ABCDEF" : ""]))
    : alphabetFor(item, context);
  const start = `${item.kind === "text" ? "text" : "word"}(${alphabet}`;
  if (item.kind === "letters") {
    const { code, uses } = innerCount(item.count!);
    return { code: `${start}, ${code})`, uses };
  }
  const isLength = (name: string): boolean =>
    visible.has(name) && context.seen(item).every(({ token, scope }) => BigInt(token.length) === scope[name]);
  const hasOwnBounds = constraints.boundsOn(item.name, "length").length > 0;
  const stated = statedLength(constraints, item.name, isLength);
  const length =
    stated ??
    (!hasOwnBounds && !digits && tokens.some((token) => token.length > 2)
      ? [...visible.keys()].findLast(isLength)
      : undefined);
  if (length && !stated) context.guesses.push(`${item.name} has ${length} of them`);
  if (length) return { code: `${start}, "${length}")`, uses: [] };
  const shown = context.seen(item).map(({ token, ...rest }) => ({ value: BigInt(token.length), ...rest }));
  // A statement may call the length N and never say so.
  const spare = constraints.names.has("N") ? [] : constraints.boundsOn("N", "value");
  const bounds =
    [constraints.boundsOn(item.name, "length"), constraints.boundsOn(UNNAMED, "length"), spare].find(
      (list) => list.length > 0,
    ) ?? [];
  const { min: least, max = digits } = statedRange(digits ? [] : bounds, item, shown, visible);
  const min = least && evaluate(least) === 0n ? number(1) : least;
  const uses = [min ?? [], max ?? []].flat().flatMap(namesIn);
  if (min && max) return { code: `${start}, ${[...new Set([codeOf(min), codeOf(max)])].join(", ")})`, uses };
  const lengths = tokens.map(({ length }) => length);
  const isFixed =
    !max &&
    lengths.length >= 4 &&
    (context.staysNearSamples || lengths[0]! > 1) &&
    lengths.every((length) => length === lengths[0]);
  const most = max
    ? codeOf(max)
    : lengths.reduce((a, b) => Math.max(a, b), LONGEST[context.staysNearSamples ? "near" : "usual"]);
  const range = isFixed ? [lengths[0]] : [min ? codeOf(min) : 1, most];
  context.guesses.push(`${item.name} has ${range.join(" to ")} of them`);
  return { code: `${start}, ${range.join(", ")})`, uses };
}

function isWord(item: Item, context: Context): boolean {
  const { constraints } = context;
  const tokens = context.seen(item).map(({ token }) => token);
  if (item.kind === "letters" || item.kind === "text" || !tokens.every(isNumber) || digitsAllowed(item, context))
    return true;
  if (context.counts.has(item.name)) return false;
  const isCalledWord = constraints.say(/string|문자열|文字列|character|letter/i, item.name).length > 0;
  if (tokens.length === 0 && item.isUnnamed) return /^[S-W]$/.test(item.name);
  return (
    /^[STst]\d?$/.test(item.name) &&
    (isCalledWord || constraints.boundsOn(item.name, "length").some(({ side }) => side === "min"))
  );
}

/** For a list, this is one element. */
export function writeElement(item: Item, visible: Visible, context: Context, inList: boolean): WrittenField {
  const seen = context.seen(item);
  if (item.kind === "literal" || (seen.length > 0 && seen.every(({ token }) => token === item.name)))
    return { code: `choice(${JSON.stringify(item.name)})`, uses: [] };
  if (isWord(item, context)) return writeWord(item, visible, context);
  const areIntegers = context.seen(item).every(({ token }) => isInteger(token));
  return areIntegers ? writeInteger(item, visible, context, inList) : writeDecimal(item, context);
}

/** The options of a list of these items, with their comma, or nothing. */
export function orderOptions(items: Item[], context: Context): string {
  const rules = new Map<string, string>();
  for (const item of items) {
    for (const rule of orderOf(item, context, items.length === 1))
      if (!rules.has(rule))
        rules.set(rule, items.length === 1 ? `${rule}: true` : `${rule}By: (it) => it.${item.name}`);
  }
  return rules.size > 0 ? `, { ${[...rules.values()].join(", ")} }` : "";
}

function orderOf(item: Item, context: Context, mayGuess: boolean): string[] {
  const lists = context.lists(item).map((list) => list.map(({ token }) => token));
  const steps = lists.flatMap((list) => list.slice(1).map((token, at) => Number(token) - Number(list[at])));
  const shown: Order = {
    sorted: steps.every((step) => step >= 0) || undefined,
    distinct: lists.every((list) => new Set(list).size === list.length) || undefined,
  };
  const order = statedOrder(context.constraints, item.name, shown);
  const isGuessed =
    mayGuess &&
    context.staysNearSamples &&
    !context.constraints.statement &&
    shown.sorted &&
    steps.filter((step) => step > 0).length >= STEPS_FOR_ORDER;
  if (isGuessed) context.guesses.push(`${item.name} is sorted`);
  return isGuessed ? ["sorted"] : Object.keys(order);
}

/** The count of a list that goes on to the end. */
export function openCount(longest: number, context: Context, sentinel?: string): string {
  const most = Math.max(longest, context.staysNearSamples ? LONGEST.near : 100_000);
  context.guesses.push(
    `there are 1 to ${most}, ${sentinel === undefined ? "with no count before them" : `and then "${sentinel}"`}`,
  );
  return sentinel === undefined ? `untilEnd(1, ${most})` : `until(${JSON.stringify(sentinel)}, 1, ${most})`;
}

export const longestList = (item: Item, context: Context): number =>
  context.lists(item).reduce((most, { length }) => Math.max(most, length), 0);

/** Only a list that is a whole line is told each element's position. */
export function withoutPosition(item: Item, context: Context): Item {
  const copy = { ...item, firstIndex: undefined };
  context.sightings.set(copy, context.seen(item));
  return copy;
}

export function writeField(item: Item, visible: Visible, context: Context, inList: boolean): WrittenField {
  if (item.kind !== "list") return writeElement(item, visible, context, inList);
  const element = writeElement(withoutPosition(item, context), visible, context, true);
  const count = item.count
    ? innerCount(item.count)
    : { code: openCount(longestList(item, context), context), uses: [] };
  return {
    code: `many(${count.code}, ${element.code}${orderOptions([item], context)})`,
    uses: [...element.uses, ...count.uses],
  };
}
