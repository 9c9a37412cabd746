// From what a function returns to JSON. See compare/values.ts for how it is read.

import { type BinaryNode, levelsOf } from "../../../support/level-order.js";
import type { ValueType } from "../types.js";
import type { Link } from "./arguments.js";

/** The result has no JSON form. `what` ends the sentence "it returned …". */
export class NotAValue {
  constructor(readonly what: string) {}
}

function itemsOfList(head: Link | null): unknown[] {
  const items: unknown[] = [];
  // The marked node moves on at each power of two, so a cycle is met without a set of all nodes.
  for (let node = head, marked: Link | undefined; node; node = node.next) {
    if (node === marked) throw new NotAValue("a list that has a cycle");
    if ((items.push(node.val) & (items.length - 1)) === 0) marked = node;
  }
  return items;
}

/** Subtrees may be shared. Only a node that is its own descendant is a fault. */
function checkTree(root: BinaryNode<unknown>): void {
  const isOpen = new Map<BinaryNode<unknown>, boolean>();
  for (const stack = [root]; stack.length > 0; ) {
    const node = stack[stack.length - 1]!;
    if (isOpen.has(node)) {
      isOpen.set(stack.pop()!, false);
      continue;
    }
    isOpen.set(node, true);
    for (const child of [node.left, node.right]) {
      if (child && isOpen.get(child)) throw new NotAValue("a tree that has a cycle");
      if (child && !isOpen.has(child)) stack.push(child);
    }
  }
}

/** The list that a node or a typed array is written as. Undefined for any other object. */
function itemsOf(value: object, type: ValueType): ArrayLike<unknown> | undefined {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value as unknown[];
  const isNode = "val" in value && (type.includes("Node") || value.constructor?.name.endsWith("Node"));
  if (!isNode) return undefined;
  if (type === "ListNode" || ("next" in value && !("left" in value))) return itemsOfList(value as Link);
  checkTree(value as BinaryNode<unknown>);
  return levelsOf(value as BinaryNode<unknown>);
}

function textOfScalar(value: unknown, type: ValueType): string {
  if (value === null || value === undefined) return type.endsWith("Node") ? "[]" : "null";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function" || typeof value === "symbol") throw new NotAValue(`a ${typeof value}`);
  if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return `${value}`;
  if (!Number.isFinite(value)) throw new NotAValue(`${value}`);
  // Written out in full, it would pass for an exact integer.
  return value.toExponential();
}

/** See `CallPlan.converts`. */
export function convert(value: unknown, type: ValueType): unknown {
  if (type === "boolean") return typeof value === "number" || value === null ? Boolean(value) : value;
  if (!type.startsWith("number[") || !Array.isArray(value)) return value;
  const inner = type.slice(0, -2);
  if (inner !== "number") return value.map((item) => convert(item, inner));
  const isNumeric = (item: unknown): boolean =>
    (typeof item === "string" || (Array.isArray(item) && item.length === 1)) && /^-?\d{1,15}$/.test(`${item}`);
  return value.some(isNumeric) ? value.map((item) => (isNumeric(item) ? Number(item) : item)) : value;
}

/** Gives the text to `write` in parts, so that the output limit stops a huge result before memory runs out. */
export function writeValue(
  value: unknown,
  type: ValueType,
  write: (part: string) => void,
  above: unknown[] = [],
): void {
  if (typeof value !== "object" || value === null) {
    write(textOfScalar(value, type));
    return;
  }
  if (above.includes(value)) throw new NotAValue("a value that contains itself");
  if (type.endsWith("Node") && Array.isArray(value)) throw new NotAValue(`an array, and not a ${type}`);
  const items = itemsOf(value, type);
  if (!items && (Symbol.iterator in value || Symbol.toStringTag in value))
    throw new NotAValue(`a ${String(Reflect.get(value, Symbol.toStringTag) ?? "collection")}, which is not an array`);
  const keys = items ? undefined : Object.keys(value);
  const inner = type.endsWith("[]") ? type.slice(0, -2) : "any";
  above.push(value);
  write(items ? "[" : "{");
  for (let at = 0; at < (items ?? keys!).length; at++) {
    if (at > 0) write(",");
    if (keys) write(`${JSON.stringify(keys[at])}:`);
    writeValue(items ? items[at] : Reflect.get(value, keys![at]!), inner, write, above);
  }
  write(items ? "]" : "}");
  above.pop();
}
