/** The plain data behind a format. The parser, printer, generator and shrinker each walk it. */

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
}

export interface BigIntNode {
  kind: "bigint";
  min: bigint;
  max: bigint;
  signed: boolean;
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

export interface WordNode {
  kind: "word";
  alphabet: string;
  letters: string[];
  length: CountSpec;
  /** It runs to the end of the line, spaces included. */
  wholeLine: boolean;
}

export interface ListRules {
  distinctBy?: (value: unknown) => unknown;
  sortedBy?: (value: unknown) => unknown;
  descending?: boolean;
  /** The first value of a permutation. */
  permutationFrom?: number;
  /** Bounds on the totals of fields over all elements. */
  sum?: Record<string, number>;
}

export interface ListNode {
  kind: "list";
  count: CountSpec;
  element: Dynamic<Node>;
  /** Elements share a line, take a line each, or bring lines of their own. */
  layout: "row" | "lines" | "blocks";
  rules: ListRules;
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

export interface Step {
  parts: Dynamic<Record<string, Node>>[];
  /** Whether a newline follows. Lists of lines bring their own, and a record lies within a line. */
  endsLine: boolean;
}

export interface StructNode {
  kind: "struct";
  steps: Step[];
  conditions: Condition[];
}

export interface VariantsNode {
  kind: "variants";
  variants: Record<string, StructNode>;
}

export type ScalarNode = IntNode | BigIntNode | DecimalNode | IndexNode | ChoiceNode;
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

/** Each position's description, worked out once where it does not vary. */
export function elementsOf({ element }: ListNode, scope: Scope): (position: number) => Node {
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

export function countOf(count: Exclude<CountSpec, OpenCount>, scope: Scope): number {
  let value: number;
  if (typeof count === "string") {
    const [field, offset] = splitCount(count);
    if (typeof scope[field] !== "number") {
      throw new FormatError(`"${field}" is used as a count, but no int of that name comes before it`);
    }
    value = scope[field] + offset;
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
  const [left, right] = [Object.values(a), Object.values(b as object)];
  for (let at = 0; at < left.length && at < right.length; at++) {
    const order = compareValues(left[at], right[at]);
    if (order) return order;
  }
  return left.length - right.length;
}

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
