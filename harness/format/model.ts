// The plain data behind a format. The parser, printer, generator, mutator and shrinker each walk it.

import { evaluate, fieldsOf } from "./expression.js";
import type { Random } from "./random.js";

/** Values by field name: what bounds and counts may depend on. */
export type Scope = Record<string, unknown>;

export type Dynamic<T> = T | ((scope: Scope, position: number) => T);

/** A length that the input does not state: the list ends at a sentinel line, or with the input. */
export interface OpenCount {
  sentinel: string | undefined;
  min: number;
  max: number;
}

/** A number, a field's name such as `N` or `N-1`, a function of earlier values, or open. */
export type CountSpec = number | string | ((scope: Scope) => number) | OpenCount;

export interface IntNode {
  kind: "int";
  min: number;
  max: number;
  /** The bounds hold for the magnitude, and the sign is free. */
  signed: boolean;
  prime?: boolean;
}

export interface BigIntNode {
  kind: "bigint";
  min: bigint;
  max: bigint;
  signed: boolean;
  prime?: boolean;
}

export interface DecimalNode {
  kind: "decimal";
  min: number;
  max: number;
  places: number;
}

/** A position in whatever the field `of` counts. */
export interface IndexNode {
  kind: "index";
  of: string;
  base: number;
  from: number | undefined;
  to: number | undefined;
}

export interface ChoiceNode {
  kind: "choice";
  options: readonly (string | number)[];
}

/** One of the values that the earlier queries have left. */
export interface AmongNode {
  kind: "among";
  values: ReadonlySet<unknown> | readonly unknown[];
}

export interface WordNode {
  kind: "word";
  alphabet: string;
  letters: string[];
  length: CountSpec;
  /** It runs to the end of the line, spaces included. */
  wholeLine: boolean;
  /** The letters to draw, where some have places of their own. */
  ordinary?: string[];
  /** The same, each repeated by its weight. */
  weighted?: string[];
  /** Its letters are pairs of brackets, and it is balanced. */
  balanced?: boolean;
}

/** A rule that only a whole list can meet. */
export interface WholeRule {
  /** What is wrong, as the end of a sentence about the list. */
  fault(items: unknown[], scope: Scope): string | undefined;
  /** The nearest list that meets the rule, as far as one can be found. `random` is given for a newly drawn list. */
  mend(items: unknown[], element: Node, scope: Scope, random?: Random): unknown[];
}

export interface ListRules {
  distinctBy?: (value: unknown) => unknown;
  sortedBy?: (value: unknown) => unknown;
  descending?: boolean;
  /** The first value of a permutation. */
  permutationFrom?: number;
  /** Bounds on the totals of fields over all elements. */
  sum?: Record<string, number>;
  /** The most that the elements themselves may add up to. `whole` checks it. */
  mostInAll?: number | bigint | string;
  whole?: WholeRule;
  /** `whole` bounds a sum or a product. */
  isTotal?: boolean;
}

export interface ListNode {
  kind: "list";
  count: CountSpec;
  element: Dynamic<Node>;
  /** Elements share a line, take a line each, or bring lines of their own. */
  layout: "row" | "lines" | "blocks";
  rules: ListRules;
  /** It holds a binary tree's values from left to right. `depths` names the list of their depths, unless the tree is complete. */
  tree?: { depths?: string };
  /** A line that stands between any two blocks. */
  between?: string;
  /** For queries. `element` is not used, as each is described by the state that those before it have left. */
  state?: {
    start(scope: Scope): unknown;
    next(state: unknown, scope: Scope, position: number): Node;
    apply(state: unknown, item: unknown): unknown;
  };
}

export interface GraphNode {
  kind: "graph";
  vertices: string;
  edges: string;
  base: number;
  directed: boolean;
  simple: boolean;
  connected: boolean;
  acyclic: boolean;
  weight: Dynamic<Node> | undefined;
}

export interface Edge {
  u: number;
  v: number;
  w?: unknown;
}

export interface Condition {
  name: string;
  holds: (scope: Scope) => boolean;
  construct: ((scope: Scope, random: unknown) => Scope) | undefined;
}

/** A bound on a sum or product of a struct's fields. */
export interface JointBound {
  expression: string;
  min: number;
  max: number;
}

/** How a struct is written as one token. There is one more literal than there are holes. */
export interface Template {
  source: string;
  literals: string[];
  holes: { name: string; width?: number; separator?: string }[];
  matcher: RegExp;
}

export interface Step {
  parts: Dynamic<Record<string, Node>>[];
  /** Whether a newline follows. Lists of lines bring their own, and a record lies within a line. */
  endsLine: boolean;
}

export interface Notation {
  /** The fields that are written, in order. */
  names: string[];
  /** For a class: its name. The last of `names` is then its calls, and the others are for its constructor. */
  className?: string;
}

export interface StructNode {
  kind: "struct";
  steps: Step[];
  conditions: Condition[];
  bounds?: JointBound[];
  template?: Template;
  /** Present on a whole format whose inputs are JSON values. See arguments/notation.ts. */
  notation?: Notation;
}

export interface VariantsNode {
  kind: "variants";
  variants: Record<string, StructNode>;
}

export type ScalarNode = IntNode | BigIntNode | DecimalNode | IndexNode | ChoiceNode | AmongNode;
export type Node = ScalarNode | WordNode | ListNode | GraphNode | StructNode | VariantsNode;

/** Narrower bounds by field name. */
export type Narrowing = Record<string, readonly [min: number | bigint, max: number | bigint]>;

/** A mistake in a format itself, rather than in an input. */
export class FormatError extends Error {
  override name = "FormatError";
}

export function notAField(name: string, given: unknown): FormatError {
  return new FormatError(
    typeof given === "function"
      ? `${name} is a function, not a field. Call it, as in int(1, 9); or, to use an earlier field of the line, write record({ l: int(1, 9) }, ({ l }) => ({ r: int(l, 9) }))`
      : `${name} is not a field. Use int(), word() or the like`,
  );
}

export function resolve<T>(dynamic: Dynamic<T>, scope: Scope, position = 0): T {
  return typeof dynamic === "function" ? (dynamic as (scope: Scope, position: number) => T)(scope, position) : dynamic;
}

/** Whether an element's description differs from one position to the next. */
export function variesByPosition(element: Dynamic<Node>): boolean {
  return typeof element === "function" && element.length > 1;
}

/** Whether one description serves for all of a list's elements. */
export const isUniform = ({ element, state }: ListNode): boolean => !state && !variesByPosition(element);

/** Each position's description, worked out once where it does not vary. Ask in order, giving the element before. */
export function elementsOf({ element, state }: ListNode, scope: Scope): (position: number, previous?: unknown) => Node {
  if (state) {
    const now = state.start(scope);
    let applied = 0;
    return (position, previous) => {
      if (position > applied) state.apply(now, previous);
      applied = position;
      return state.next(now, scope, position);
    };
  }
  if (variesByPosition(element)) return (position) => resolve(element, scope, position);
  let node: Node | undefined;
  return () => {
    node ??= resolve(element, scope);
    return node;
  };
}

export function isOpen(count: CountSpec): count is OpenCount {
  return typeof count === "object";
}

/** `N-1` is the field N with an offset of −1. */
export function splitCount(count: string): [field: string, offset: number] {
  const last = count.charCodeAt(count.length - 1);
  const match = last >= 48 && last <= 57 ? /^(.+?) ?([+-]) ?(\d+)$/.exec(count) : null;
  return match ? [match[1]!, Number(match[2]! + match[3]!)] : [count, 0];
}

/** The fields that a count such as `M+K` is made of. */
export function countedFields(count: string): string[] {
  const [field] = splitCount(count);
  return /[+*]/.test(field) ? fieldsOf(count) : [field];
}

export function countOf(count: Exclude<CountSpec, OpenCount>, scope: Scope): number {
  let value: number;
  if (typeof count === "string") {
    const [field, offset] = splitCount(count);
    const read = (name: string): number => {
      if (typeof scope[name] === "number") return scope[name];
      throw new FormatError(`"${name}" is used as a count, but no int of that name comes before it`);
    };
    value = field in scope ? read(field) + offset : evaluate(count, read);
  } else value = typeof count === "number" ? count : count(scope);
  if (Number.isInteger(value) && value >= 0) return value;
  throw new FormatError(
    `the count ${typeof count === "string" ? `${count} ` : ""}came to ${value}, and must be a whole number from 0`,
  );
}

export function indexRange(node: IndexNode, scope: Scope): [min: number, max: number] {
  const last = countOf(node.of, scope) - 1 + node.base;
  return [Math.max(node.base, node.from ?? node.base), Math.min(last, node.to ?? last)];
}

/** Orders numbers by value, words by code unit, and lists and records by their first difference. */
export function compareValues(a: unknown, b: unknown): number {
  if (typeof a !== "object" || a === null)
    return (a as number) < (b as number) ? -1 : Number((a as number) > (b as number));
  const left = partsOf(a) as unknown[];
  const right = partsOf(b) as unknown[];
  for (let at = 0; at < left.length && at < right.length; at++) {
    const order = compareValues(left[at], right[at]);
    if (order) return order;
  }
  return left.length - right.length;
}

const partsOf = (value: unknown): unknown =>
  typeof value !== "object" || value === null || Array.isArray(value) ? value : Object.values(value);

/** In the order of `compareValues`. Each key is taken apart once, and not at every comparison. */
export const sortedByKey = <T>(items: T[], keyOf: (item: T) => unknown): T[] =>
  items
    .map((item) => ({ item, key: partsOf(keyOf(item)) }))
    .sort((a, b) => compareValues(a.key, b.key))
    .map(({ item }) => item);

/** Something that a Set can tell apart by content. */
export function identityOf(value: unknown): unknown {
  return typeof value === "object" && value !== null ? Object.values(value).map(identityOf).join("\0") : value;
}

/** A scope to add fields to. A spread copy is several times slower to extend. */
export function innerScope<T>(outer: Record<string, T>): Record<string, T> {
  const scope: Record<string, T> = {};
  for (const name in outer) scope[name] = outer[name]!;
  return scope;
}

/** What a field adds to a bounded sum: its value or, for a word or a list, its length. */
export function amountOf(value: unknown): number {
  if (value === undefined) throw new FormatError("`sum` names a field that the tests do not have. Correct its name");
  return (value as { length?: number }).length ?? Number(value);
}

/** What a test adds to the bounded sum of a field, or of an expression such as `N*M`. */
export function amountIn(item: Scope, key: string): number {
  return key in item ? amountOf(item[key]) : evaluate(key, (field) => amountOf(item[field]));
}

export function isAmong({ values }: AmongNode, value: unknown): boolean {
  return Array.isArray(values) ? values.includes(value) : (values as ReadonlySet<unknown>).has(value);
}
