import { didYouMean } from "../support/suggest.js";
import type { WordNode } from "./model.js";
import {
  type BigIntNode,
  type CountSpec,
  type Dynamic,
  FormatError,
  type IntNode,
  type ListNode,
  type ListRules,
  type Node,
  notAField,
  type OpenCount,
  type Scope,
  type StructNode,
  variesByPosition,
} from "./model.js";
import type { TotalBound } from "./rules/totals.js";
import { productRule, sumRule } from "./rules/totals.js";
import { readTemplate } from "./template.js";

declare const VALUE: unique symbol;

/** The description of one value of type T. */
export interface Field<T> {
  readonly [VALUE]: T;
}

/** Named fields that follow each other on a line. */
export type Fields = Record<string, Field<unknown>>;

/** The type that a field, or a set of them, is parsed to. */
export type ValueOf<F> = F extends Field<infer T> ? T : { -readonly [K in keyof F]: ValueOf<F[K]> };

export type Flat<T> = { [K in keyof T]: T[K] } & {};

/** A list that ends at a sentinel or with the input. See `until` and `untilEnd`. */
export type OpenEnd = Readonly<OpenCount>;

export interface ListOptions<T> {
  /** No two elements are equal. */
  distinct?: boolean;
  /** No two elements have the same key. */
  distinctBy?(element: T): unknown;
  /** Equal neighbours are allowed unless the list is also distinct. */
  sorted?: boolean | "ascending" | "descending";
  /** Ascending by this key, unless `sorted` says otherwise. */
  sortedBy?(element: T): number | bigint | string;
  /** Bounds the total of the elements, or of their lengths. For named fields, it gives the most of each. */
  sum?: TotalBound | { [K in keyof T]?: number };
  /** The most that the elements may multiply to. */
  product?: number | bigint | string;
}

const field = <T>(node: Node): Field<T> => node as unknown as Field<T>;
const itself = (value: unknown): unknown => value;

/** @internal Nothing checks the types of a format.ts, and a rule that is ignored would let invalid tests through. */
export function checkOptions(options: object, known: string[]): void {
  for (const key in options) {
    if (!known.includes(key))
      throw new FormatError(`"${key}" is not an option here.${didYouMean(key, known) || ` Use ${known.join(", ")}`}`);
  }
}

/** An integer from `min` to `max`, both included. Use `bigint` beyond 2⁵³. */
export function int(min: number, max: number): Field<number> {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
    const large = Number.isInteger(min) && Number.isInteger(max);
    throw new FormatError(
      `int(${min}, ${max}) ${large ? "goes beyond 2^53. Use bigint(), as in bigint(1n, 10n ** 18n)" : "needs two whole numbers"}`,
    );
  }
  return field({ kind: "int", min, max, signed: false });
}

/** An integer of any size from `min` to `max`, both included. */
export function bigint(min: bigint | number, max: bigint | number): Field<bigint> {
  return field({ kind: "bigint", min: BigInt(min), max: BigInt(max), signed: false });
}

/** A prime from `min` to `max`. It is a bigint if they are. */
export function prime<T extends number | bigint>(min: T, max: T): Field<T extends number ? number : bigint> {
  const node = (typeof max === "bigint" ? bigint(min, max) : int(Number(min), max)) as unknown as IntNode;
  return field({ ...node, prime: true });
}

/** An integer of either sign whose magnitude is within the given field's bounds. */
export function signed<T extends number | bigint>(magnitude: Field<T>): Field<T> {
  const node = magnitude as unknown as IntNode | BigIntNode;
  if ((node.kind !== "int" && node.kind !== "bigint") || node.min < 0) {
    throw new FormatError("signed() takes an int or a bigint that is never negative");
  }
  return field({ ...node, signed: true });
}

/** A decimal from `min` to `max` with at most `places` digits after the point. It is generated with exactly that many. */
export function decimal(min: number, max: number, places: number): Field<number> {
  const most = Math.max(Math.abs(min), Math.abs(max)) * Number(`1e${places}`);
  if (!Number.isInteger(places) || places < 0 || !(most <= 1e15)) {
    throw new FormatError(`decimal(${min}, ${max}, ${places}) needs a count of places, and at most 15 digits in all`);
  }
  return field({ kind: "decimal", min, max, places });
}

/**
 * A position, from 1, in whatever the field `of` counts: an index into a list, or a vertex. It follows its target when
 * an input is shrunk. `from` and `to` narrow it, as for the right end of a range.
 */
export function index(of: string, options: { base?: 0 | 1; from?: number; to?: number } = {}): Field<number> {
  checkOptions(options, ["base", "from", "to"]);
  if (typeof (options.from ?? 0) !== "number" || typeof (options.to ?? 0) !== "number") {
    throw new FormatError(
      '`from` and `to` take numbers. For an earlier field, use a function, as in record({ l: index("N") }, ({ l }) => ({ r: index("N", { from: l }) }))',
    );
  }
  return field({ kind: "index", of, base: options.base ?? 1, from: options.from, to: options.to });
}

/** One of these words or numbers. */
export function choice<const T extends readonly (string | number)[]>(...options: T): Field<T[number]> {
  if (options.length === 0 || options.some((option) => !/^\S+$/.test(String(option)))) {
    throw new FormatError("choice() needs at least one option, and none may hold a space");
  }
  return field({ kind: "choice", options });
}

/** `true` or `false`. */
export function boolean(): Field<boolean> {
  return field({ kind: "choice", options: [false, true] as unknown as string[] });
}

/** One of the values in a set or a list, for a query about what earlier ones left. A Set is quicker. */
export function among<T extends string | number>(values: ReadonlySet<T> | readonly T[]): Field<T> {
  if (("size" in values ? values.size : values.length) > 0) return field({ kind: "among", values });
  throw new FormatError("among() has nothing to choose from. Leave this kind out, as in remove: set.size > 0 && { … }");
}

const alphabets = new Map<string, string[]>();

function lettersOf(alphabet: string): string[] {
  const range = (text: string): string => {
    const [first, last] = [text.charCodeAt(0), text.charCodeAt(2)];
    return String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, offset) => first + offset));
  };
  const letters = alphabets.get(alphabet) ?? [
    ...new Set(alphabet.replace(/[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d|[가-힣]-[가-힣]| -~|!-~/g, range)),
  ];
  if (letters.length === 0 || letters.some((letter) => letter.length > 1 || letter < " ")) {
    throw new FormatError(`the alphabet "${alphabet}" must have letters, and no control characters or emoji`);
  }
  alphabets.set(alphabet, letters);
  return letters;
}

function letters(
  alphabet: string,
  length: number | string,
  max: number | undefined,
  wholeLine: boolean,
): Field<string> {
  const count = max === undefined ? length : { sentinel: undefined, min: Number(length), max };
  if (!wholeLine && lettersOf(alphabet).includes(" ")) throw new FormatError("a word cannot hold a space. Use text()");
  return field({ kind: "word", alphabet, letters: lettersOf(alphabet), length: count, wholeLine });
}

/** Letters from an alphabet such as `"a-z"` or `".#"`: `word("a-z", 1, 50)`, or `word("01", "N")` for exactly N. */
export function word(alphabet: string, length: number | string, maxLength?: number): Field<string> {
  return letters(alphabet, length, maxLength, false);
}

/** The rest of the line, which may hold spaces if the alphabet does: `text("a-z ", 1, 80)`. */
export function text(alphabet: string, length: number | string, maxLength?: number): Field<string> {
  return letters(alphabet, length, maxLength, true);
}

/** Balanced brackets from these pairs: `brackets("()[]", 2, 100)`, or `brackets("()", "2*N")`. */
export function brackets(pairs: string, length: number | string, maxLength?: number): Field<string> {
  const node = word(pairs, length, maxLength) as unknown as WordNode;
  if (node.letters.length % 2 === 0) return field({ ...node, balanced: true });
  throw new FormatError(`brackets() takes each opening bracket and then its closing one, as in "()[]", not "${pairs}"`);
}

/** Fields that are written as one token: `pattern("{h:2}:{m:2}", { h: int(0, 23), m: int(0, 59) })`. */
export function pattern<F extends Fields>(template: string, fields: F): Field<Flat<ValueOf<F>>> {
  return field({ ...inlineStruct([fields]), template: readTemplate(template, Object.keys(fields)) });
}

/** Several values on the same line, as in `K a₁ … a_K`: `{ K: int(1, 9), a: many("K", int(1, 99)) }`. */
export function many<E extends Field<unknown> | Fields>(
  count: number | string | OpenEnd,
  element: E,
  options?: ListOptions<ValueOf<E>>,
): Field<ValueOf<E>[]> {
  return field(listNode(count, element, "row", options as ListOptions<unknown>));
}

/** Fields on one line where later ones depend on earlier: `record({ l: index("N") }, ({ l }) => ({ r: index("N", { from: l }) }))`. */
export function record<A extends Fields, B extends Fields, C extends Fields = Record<never, never>>(
  first: A,
  second: (earlier: ValueOf<A>) => B,
  third?: (earlier: ValueOf<A> & ValueOf<B>) => C,
): Field<Flat<ValueOf<A> & ValueOf<B> & ValueOf<C>>> {
  return field(inlineStruct(third ? [first, second, third] : [first, second]));
}

type KindOf<K, F> = F extends object ? Flat<{ kind: `${K & (string | number)}` } & ValueOf<F>> : never;

/** A line of one of several kinds, told apart by its first word, which is parsed as `kind`. `false` leaves a kind out. */
export function oneOf<V extends Record<string | number, Fields | Field<object> | false>>(
  variants: V,
): Field<{ [K in keyof V]: KindOf<K, V[K]> }[keyof V]> {
  // A plain loop, as `queries` calls this for every line.
  const structs: Record<string, StructNode> = {};
  let isSound = false;
  for (const kind in variants) {
    if (variants[kind] === false) continue;
    structs[kind] = toNode(variants[kind]) as StructNode;
    isSound = structs[kind].kind === "struct";
    if (!isSound) break;
  }
  if (isSound) return field({ kind: "variants", variants: structs });
  throw new FormatError("oneOf() needs named fields for each kind, as in oneOf({ add: { x: int(1, 9) }, pop: {} })");
}

/** As a count: from `min` to `max` elements, followed by a line that is exactly `sentinel`. */
export function until(sentinel: string, min: number, max: number): OpenEnd {
  return { sentinel, min, max };
}

/** As a count: from `min` to `max` elements, up to the end of the input (of the line, for a row). */
export function untilEnd(min: number, max: number): OpenEnd {
  return { sentinel: undefined, min, max };
}

function inlineStruct(parts: unknown[]): StructNode {
  return { kind: "struct", steps: [{ parts: parts as Record<string, Node>[], endsLine: false }], conditions: [] };
}

/** @internal */
export function toNode(element: unknown): Node {
  if (typeof element !== "object" || element === null) throw notAField(String(element), element);
  return typeof (element as Node).kind === "string" ? (element as Node) : inlineStruct([element]);
}

/** @internal */
export function toElement(element: unknown): Dynamic<Node> {
  if (typeof element !== "function") return toNode(element);
  if (element === int || element === bigint)
    throw new FormatError(`${element === int ? "int" : "bigint"} needs its bounds, as in int(1, 100)`);
  const wrapped = variesByPosition(element as Dynamic<Node>)
    ? (scope: Scope, position: number): Node => toNode(element(scope, position))
    : (scope: Scope): Node => toNode(element(scope));
  // Messages quote bounds from the text of the user's function.
  return Object.assign(wrapped, { toString: () => element.toString() });
}

function totalRules({ sum, product }: ListOptions<unknown>): ListRules {
  if (sum !== undefined && product !== undefined)
    throw new FormatError("a list may bound its sum or its product, but not both");
  if (product !== undefined) return { whole: productRule(product), isTotal: true };
  if (sum === undefined) return {};
  if (typeof sum === "object" && !Array.isArray(sum)) return { sum: sum as Record<string, number> };
  return { whole: sumRule(sum as TotalBound), isTotal: true, mostInAll: Array.isArray(sum) ? sum[1] : (sum as number) };
}

/** @internal */
export function listNode(
  count: unknown,
  element: unknown,
  layout: ListNode["layout"],
  options: ListOptions<unknown> = {},
  more: ListRules = {},
): ListNode {
  checkOptions(options, ["distinct", "distinctBy", "sorted", "sortedBy", "sum", "product"]);
  if (typeof options.sorted === "string" && !/^(a|de)scending$/.test(options.sorted))
    throw new FormatError(`sorted is "${options.sorted}". Use true, "ascending" or "descending"`);
  const rules: ListRules = {
    distinctBy: options.distinctBy ?? (options.distinct ? itself : undefined),
    sortedBy: options.sortedBy ?? (options.sorted ? itself : undefined),
    descending: options.sorted === "descending",
    ...totalRules(options),
    ...more,
  };
  return { kind: "list", count: count as CountSpec, element: toElement(element), layout, rules };
}
