// What a statement says of one parameter of a function.

import type { Json } from "../../../support/json-values.js";
import type { Bound, Constraints } from "./constraints.js";
import { evaluate } from "./formula.js";
import { type Order, statedAlphabet, statedOrder } from "./properties.js";

export interface Stated extends Order {
  /** Of the numbers, however deep they lie. */
  min?: bigint;
  max?: bigint;
  alphabet?: string;
  /** Of the parameter itself, then of its elements, and so on. */
  lengths: { min?: number; max?: number }[];
}

const leavesOf = (values: Json[]): Json[] =>
  values.flatMap((value) => (Array.isArray(value) ? leavesOf(value) : [value]));

/** The tightest constants. Any that the examples break are left out. */
function constantRange(bounds: Bound[], shown: (number | bigint)[]): { min?: bigint; max?: bigint } {
  const range: { min?: bigint; max?: bigint } = {};
  for (const { side, limit, link } of bounds) {
    const value = evaluate(limit);
    const isWithin = (other: number | bigint): boolean => (side === "min" ? other >= value! : other <= value!);
    if (value === undefined || !shown.every(isWithin)) continue;
    if (link) link.isUsed = true;
    if (range[side] === undefined || !isWithin(range[side])) range[side] = value;
  }
  return range;
}

/** Those on a length, also where the statement gives it a name, as in n == nums.length. */
function lengthBounds(constraints: Constraints, name: string, depth: number): Bound[] {
  const own = constraints.boundsOn(name, "length", depth).filter(({ subject }) => subject.kind === "variable");
  const aliases = constraints.relations.flatMap(({ left, relation, right, link }) => {
    const [subject, other] = own.some(({ subject }) => subject === left) ? [left, right] : [right, left];
    const isAlias = relation === "=" && other.kind === "variable" && !other.isLength;
    if (!isAlias || !own.some((bound) => bound.subject === subject)) return [];
    link.isUsed = true;
    return constraints.boundsOn(other.name, "value");
  });
  return [...own, ...aliases];
}

export function statedOf(
  constraints: Constraints,
  parameter: { name: string; type: string; examples: Json[] },
): Stated {
  const { type, examples } = parameter;
  const name = type.endsWith("Node") ? "Node" : parameter.name;
  const leaves = leavesOf(examples);
  const numbers = leaves.filter((leaf) => typeof leaf === "number" || typeof leaf === "bigint");
  const strings = leaves.filter((leaf) => typeof leaf === "string");
  const lengths = [examples, examples.flat()].map((values, depth) => {
    const shown = type === "TreeNode" ? [] : values.flatMap((value) => (value as Json[] | null)?.length ?? []);
    const { min, max } = constantRange(lengthBounds(constraints, name, depth), shown);
    return { min: min === undefined ? min : Number(min), max: max === undefined ? max : Number(max) };
  });
  const lists = examples.filter((value) => Array.isArray(value));
  const isFlat = type !== "TreeNode" && lists.length > 0 && lists.flat().every((item) => !Array.isArray(item));
  const order =
    isFlat &&
    statedOrder(constraints, parameter.name, {
      sorted:
        lists.every((list) => list.every((item, at) => at === 0 || Number(item) >= Number(list[at - 1]))) || undefined,
      distinct: lists.every((list) => new Set(list).size === list.length) || undefined,
    });

  const alphabet = strings.length > 0 ? statedAlphabet(constraints, name, strings.join(""), true) : undefined;
  return { ...constantRange(constraints.boundsOn(name, "value"), numbers), ...order, alphabet, lengths };
}

/** What is said of a list, as it applies to each of its elements. */
export function forElements(stated: Stated | undefined): Stated | undefined {
  return stated && { ...stated, sorted: undefined, distinct: undefined, lengths: stated.lengths.slice(1) };
}
