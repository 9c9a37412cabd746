// Guesses at lists, tables and trees from some examples of them.

import type { Json } from "../../../support/json-values.js";
import { nodesOfLevels } from "../../../support/level-order.js";
import { flatten } from "../../arguments/trees.js";
import { describeRange } from "../guess.js";
import { forElements, type Stated } from "../statement/parameter.js";
import { fullLengthsFor, type Guess, guessScalar, lengthsFor } from "./fields.js";

/** Sorted by chance, as three numbers often are, is no rule. */
const STEPS_FOR_ORDER = 3;
const STEPS_FOR_DISTINCT = 6;

/** One parameter, with its value in each case. */
export interface Column {
  name: string;
  type: string;
  examples: Json[];
  stated?: Stated;
}

/** What the parameters have in common. */
export interface Sizes {
  /** How long a list may be, where that is more than usual. */
  readonly longest?: number;
  /** The name of the count for lists of these lengths, one in each case. It is declared if it is new. */
  countFor(name: string, lists: { length: number }[], stated?: Stated): string;
  /** The name of a count that these numbers lie within, a list of them in each case, and whether they start at 0 or 1. */
  indexFor(numbers: Json[][]): { of: string; base: number } | undefined;
}

function orderOf(lists: Json[][]): { sorted?: true; distinct?: true } {
  const steps = lists.flatMap((list) => list.slice(1).map((item, at) => Math.sign(Number(item) - Number(list[at]))));
  if (steps.filter((step) => step > 0).length < STEPS_FOR_ORDER || !steps.every((step) => step >= 0)) return {};
  return steps.length >= STEPS_FOR_DISTINCT && !steps.includes(0) ? { sorted: true, distinct: true } : { sorted: true };
}

const optionsOf = (options: object): string => (Object.keys(options).length > 0 ? `, ${JSON.stringify(options)}` : "");

/** With distinct values, the range must have room for the longest list. */
const withRoom = (values: Json[], { distinct }: { distinct?: boolean }, count: number): Json[] =>
  distinct ? [...values, 2 * count] : values;

/** The field of any value that lies within a list or a call. */
export function guessField(examples: Json[], type: string, stated?: Stated): Guess {
  if (!(examples.length > 0 ? examples.every(Array.isArray) : /\[\]$|^ListNode$/.test(type)))
    return guessScalar(examples, type, stated);
  const lists = examples as Json[][];
  const [min, max] = lengthsFor(lists, undefined, stated).map((length) =>
    Math.min(length, Math.max(8, ...lists.map((list) => list.length))),
  );
  const element = guessField(
    lists.flat(),
    type === "ListNode" ? "number" : type.replace(/\[\]$/, ""),
    forElements(stated),
  );
  const order = orderOf(lists);
  const { sorted } = order;
  return {
    code: `many(untilEnd(${min}, ${max}), ${element.code}${optionsOf(sorted ? { sorted } : {})})`,
    words: `${describeRange(min!, max!)}${sorted ? " sorted" : ""} elements, each ${element.words}`,
  };
}

export function guessTree({ name, examples, stated }: Column, sizes: Sizes): Guess {
  const lists = (examples as Json[][]).map(
    (levels) => flatten(nodesOfLevels<Json>(levels, (val) => ({ val, left: null, right: null }))[0]).values,
  );
  const count = sizes.countFor(name, lists, stated);
  const search = orderOf(lists).sorted && lists.every((list) => new Set(list).size === list.length);
  const value = guessScalar(
    withRoom(lists.flat(), { distinct: search }, fullLengthsFor(lists, sizes.longest, stated)[1]),
    "number",
    search ? undefined : stated,
  );
  return {
    code: `.binaryTree("${name}", "${count}", ${value.code}${optionsOf(search ? { search } : {})})`,
    words: `a ${search ? "search" : "binary"} tree of ${count} nodes, each ${value.words}`,
  };
}

/** Rows of one short length, such as edges or intervals. Each place in a row has a meaning of its own. */
function guessRecord(tables: Json[][][], width: number, sizes: Sizes, stated?: Stated): Guess {
  const rows = tables.flat();
  const index = sizes.indexFor(tables.map((table) => table.flatMap((row) => row.slice(0, 2))));
  const [first, second, ...others] = Array.from({ length: width }, (_, at) => {
    if (index && at < 2)
      return {
        code: `index("${index.of}", { base: ${index.base} })`,
        words: `one of ${index.of} positions from ${index.base}`,
      };
    return guessField(
      rows.map((row) => row[at]!),
      "any",
      stated,
    );
  }) as [Guess, Guess, ...Guess[]];
  const isRange = rows.length >= 3 && rows.every(([a, b]) => typeof a === "number" && typeof b === "number" && a <= b);
  const rest = others.map(({ code }, at) => `, c${at}: ${code}`).join("");
  const bound = /^int\(.*, (\d+)\)$/.exec(second.code)?.[1];
  const fromA = index
    ? `index("${index.of}", { base: ${index.base}, from: a })`
    : bound && `int(a, Math.max(a, ${bound}))`;
  const isOrdered = isRange && fromA && !first.code.startsWith("decimal");
  const words = [first.words, isOrdered ? "one that is no less" : second.words, ...others.map((other) => other.words)];
  return {
    code: `record({ a: ${first.code} }, (${isOrdered ? "{ a }" : ""}) => ({ b: ${isOrdered ? fromA : second.code}${rest} }))`,
    words: `[${words.join(", ")}]`,
  };
}

export function guessList({ name, type, examples, stated }: Column, sizes: Sizes): Guess {
  const lists = examples as Json[][];
  const count = sizes.countFor(name, lists, stated);
  const inside = forElements(stated);
  const items = lists.flat();
  const inner = type === "ListNode" ? "number" : type.replace(/\[\]$/, "");
  const lengthOf = (item: Json | undefined): number | undefined => (item as Json[] | null)?.length;
  const widths = lists.map((list) => ({ length: lengthOf(list[0]) ?? 0 }));
  const isTable =
    inner !== "ListNode" && lists.every((list, at) => list.every((item) => lengthOf(item) === widths[at]!.length));
  const isSquare = lists.every((list, at) => list.length === widths[at]!.length);
  const [width, otherWidth] = new Set(items.map(lengthOf));
  const { sorted, distinct } = stated ?? orderOf(lists);
  const order = { ...(sorted && { sorted }), ...(distinct && { distinct }) };
  let element: Guess;
  if (isTable && Array.isArray(items[0]) && !isSquare && otherWidth === undefined && width! >= 2 && width! <= 3)
    element = guessRecord(lists as Json[][][], width!, sizes, forElements(inside));
  else if (
    isTable &&
    (items.length === 0 ? inner.endsWith("[]") : Array.isArray(items[0]) || (width! > 1 && items.length > 3))
  ) {
    const columns = sizes.countFor(`${name}Row`, widths, inside);
    const cell =
      typeof items[0] === "string"
        ? undefined
        : guessField((items as Json[][]).flat(), inner.replace(/\[\]$/, ""), forElements(inside));
    element = cell
      ? { code: `many("${columns}", ${cell.code})`, words: `${columns} elements, each ${cell.words}` }
      : guessScalar(items, "string", inside, columns);
  } else element = guessField(withRoom(items, order, fullLengthsFor(lists, sizes.longest, stated)[1]), inner, inside);
  const rules = Object.keys(order).reverse().join(" and ");
  return {
    code: `.lines("${name}", "${count}", ${element.code}${optionsOf(order)})`,
    words: `${count}${rules && ` ${rules}`} elements, each ${element.words}`,
  };
}
