// A number's field. Its bounds are the statement's where the samples agree with them, and guesses otherwise.

import { describeRange } from "../guess.js";
import type { Bound } from "../statement/constraints.js";
import {
  codeOf,
  evaluate,
  type Formula,
  greater,
  lesser,
  namesIn,
  number,
  operation,
  plus,
  variable,
  variablesIn,
} from "../statement/formula.js";
import { UNNAMED } from "../statement/prose-ranges.js";
import type { Context, Known, Visible, WrittenField } from "./context.js";
import type { Item } from "./layout.js";
import { isInteger, type Scope } from "./read-sample.js";

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const POSITION = "at";
/** Fewer values than this lie within a count by chance too often. */
const VALUES_FOR_INDEX = 6;

/** A value, or a length, that a sample has. */
export interface Shown {
  value: bigint;
  scope: Scope;
  position: number;
}

type Range = Partial<Record<Bound["side"], Formula>>;

/** In 0 ≤ p_i < i, the i is the element's own index. */
function withPosition(limit: Formula, subject: Formula, firstIndex: bigint | undefined): Formula {
  const [own] = variablesIn(subject)[0]?.indexes ?? [];
  if (limit.kind === "operation") return { ...limit, left: withPosition(limit.left, subject, firstIndex) };
  return limit.kind === "variable" && limit.name === own && firstIndex !== undefined
    ? plus(variable(POSITION), firstIndex)
    : limit;
}

/** Of each chain, the nearest bound that names only what comes earlier. One that a sample breaks is left out. */
export function statedRange(bounds: Bound[], item: Item, shown: Shown[], visible: Visible): Range {
  const range: Range = {};
  const chains = new Set<object>();
  for (const bound of bounds) {
    const { side, link, chain } = bound;
    const limit = plus(withPosition(bound.limit, bound.subject, item.firstIndex), 0n);
    const valueIn = ({ scope, position }: Shown): bigint | undefined =>
      evaluate(limit, (name) => (name === POSITION ? BigInt(position) : scope[name]));
    const isKnown = evaluate(limit, (name) => (name === POSITION || visible.has(name) ? 1n : undefined)) !== undefined;
    const holds = (it: Shown): boolean =>
      side === "min" ? it.value >= (valueIn(it) ?? it.value) : it.value <= (valueIn(it) ?? it.value);
    if (!isKnown || (chains.has(chain) && !link) || !shown.every(holds)) continue;
    chains.add(chain);
    if (link) link.isUsed = true;
    const other = range[side];
    const both =
      other && codeOf(other) !== codeOf(limit) ? operation(other, side === "min" ? "max" : "min", limit) : limit;
    range[side] = both;
  }
  return range;
}

/** A count that all the values lie within, as vertices and positions do. */
function indexRange({ pair }: Item, shown: Shown[], visible: Visible, context: Context): Range | undefined {
  if (pair && visible.has(pair.of.name))
    return { min: number(pair.base), max: plus(variable(pair.of.name), pair.base - 1n) };
  const base = shown.some(({ value }) => value === 0n) ? 0n : 1n;
  const isWithin = (name: string): boolean =>
    shown.every(({ value, scope }) => value >= 0n && value <= (scope[name] ?? -1n));
  const name = [...visible.keys()].find((other) => context.counts.has(other) && isWithin(other));
  if (!name || shown.length < VALUES_FOR_INDEX) return undefined;
  const reachesEnd = shown.some(({ value, scope }) => value === scope[name]);
  const isNear = shown.some(({ value, scope }) => value >= scope[name]! - 1n);
  return isNear
    ? { min: number(base), max: reachesEnd || base ? variable(name) : plus(variable(name), -1n) }
    : undefined;
}

function guessedRange(item: Item, shown: Shown[], context: Context): Required<Range> {
  const values = shown.map(({ value }) => value);
  const low = values.reduce(lesser, 1n);
  const high = values.reduce(greater, greater(-low, 1n));
  const near = 10n ** BigInt(shown.length > 0 ? String(high).length : 2);
  const usual =
    context.counts.get(item.name) ?? (context.staysNearSamples ? near : high > 10n ** 9n ? 10n ** 18n : 10n ** 9n);
  const isBinary = values.length >= 8 && low === 0n && high === 1n;
  const max = isBinary ? 1n : usual >= high ? usual : context.counts.has(item.name) ? high : near;
  // A problem that has a 0 anywhere is likely to allow it for any value.
  const hasZero =
    !context.staysNearSamples &&
    !context.counts.has(item.name) &&
    [...context.sightings.values()].some((seen) => seen.some(({ token }) => token === "0"));
  return { min: number(low < 0n ? -max : hasZero ? 0n : low), max: number(max) };
}

function indexOf({ min, max }: Required<Range>, visible: Visible): Known["index"] {
  const base = Number(evaluate(min));
  const count = plus(max, BigInt(base === 0 ? 1 : 0));
  return (base === 0 || base === 1) && count.kind === "variable" && visible.get(count.name)?.isBig === false
    ? { of: count.name, base }
    : undefined;
}

/** `mayBeIndex` for an element of a list, which is the only kind of value that is guessed to be one. */
export function writeInteger(item: Item, visible: Visible, context: Context, mayBeIndex: boolean): WrittenField {
  const shown = context.seen(item).map(({ token, scope, position }) => ({ value: BigInt(token), scope, position }));
  const own = [item.name, item.statedName ?? []].flat().flatMap((name) => context.constraints.boundsOn(name, "value"));
  const bounds = own.length > 0 || context.counts.has(item.name) ? own : context.constraints.boundsOn(UNNAMED, "value");
  const stated = statedRange(bounds, item, shown, visible);
  const guessed =
    (mayBeIndex && !stated.max && indexRange(item, shown, visible, context)) || guessedRange(item, shown, context);
  const range = { ...guessed, ...stated } as Required<Range>;
  const { min, max } = range;
  if (!stated.max && (evaluate(min) ?? 0n) > (evaluate(max) ?? SAFE))
    return writeRange({ min, max: plus(min, evaluate(max)!) }, visible);
  if (!stated.min || !stated.max) {
    const [low, high] = [min, max].map((side) => evaluate(side));
    const words =
      low !== undefined && high !== undefined ? describeRange(low, high) : `${codeOf(min)} to ${codeOf(max)}`;
    context.guesses.push(`${item.name} is ${words}`);
  }
  const index = mayBeIndex ? indexOf(range, visible) : undefined;
  if (!index) return writeRange(range, visible);
  const code = `index("${index.of}"${index.base === 0 ? ", { base: 0 }" : ""})`;
  return { code, uses: [], known: { isBig: false, most: visible.get(index.of)!.most, index } };
}

function writeRange({ min, max }: Required<Range>, visible: Visible): WrittenField {
  const uses = [...new Set([min, max].flatMap(namesIn))];
  const [least = 0n, most = 0n] = [min, max].map((side) => evaluate(side, (name) => visible.get(name)?.most ?? 0n));
  const isBig = least < -SAFE || most > SAFE || uses.some((name) => visible.get(name)?.isBig);
  const nameOf = (name: string): string => (isBig && !visible.get(name)?.isBig ? `BigInt(${name})` : name);
  // Bigints have no Math.min, so the first bound has to do.
  const first = (side: Formula): Formula =>
    isBig && side.kind === "operation" && /^m/.test(side.operator) && evaluate(side) === undefined
      ? first(side.left)
      : side;
  const code = `${isBig ? "bigint" : "int"}(${[min, max].map((side) => codeOf(first(side), isBig, nameOf)).join(", ")})`;
  return {
    code,
    uses: uses.filter((name) => name !== POSITION),
    usesPosition: uses.includes(POSITION),
    known: { isBig, most },
  };
}

export function writeDecimal(item: Item, context: Context): WrittenField {
  const tokens = context.seen(item).map(({ token }) => token);
  const shown = tokens.map((token) => ({ value: BigInt(Math.trunc(Number(token))), scope: {}, position: 0 }));
  const range = {
    ...guessedRange(
      item,
      shown.map((it) => ({ ...it, value: it.value + BigInt(it.value > 0n) })),
      context,
    ),
    ...statedRange(context.constraints.boundsOn(item.name, "value"), item, shown, new Map()),
  };
  const places = Math.min(9, Math.max(...tokens.map((token) => token.split(".")[1]?.length ?? 0)));
  const limit = 10n ** BigInt(15 - places);
  const [min, max] = [range.min, range.max]
    .map((side) => evaluate(side)!)
    .map((it) => lesser(limit, greater(it, -limit)));
  const isNegative = tokens.some((token) => token[0] === "-");
  context.guesses.push(`${item.name} has up to ${places} decimal places`);
  return {
    code: `decimal(${codeOf(number(isNegative && min! >= 0n ? -max! : min!))}, ${codeOf(number(max!))}, ${places})`,
    uses: [],
  };
}

export const isNumber = (token: string): boolean => isInteger(token) || /^-?(0|[1-9]\d{0,5})\.\d{1,9}$/.test(token);
