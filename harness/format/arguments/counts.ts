// A count that is not passed as an argument is the length of whatever it counts.

import type { Json } from "../../support/json-values.js";
import {
  type Dynamic,
  FormatError,
  type IntNode,
  type Node,
  resolve,
  type Scope,
  type StructNode,
  splitCount,
} from "../model.js";

/** A description may need a field that has not been read yet. It is then of no help here. */
function tryToResolve<T>(dynamic: Dynamic<T>, scope: Scope): T | undefined {
  try {
    return resolve(dynamic, scope);
  } catch {
    return undefined;
  }
}

/** Null if the node is counted by the field, but lies in an empty list. Undefined if it is not counted by it. */
function countIn(node: Node, value: Json | undefined, name: string, scope: Scope): number | null | undefined {
  const count =
    node.kind === "list" ? node.count : node.kind === "word" ? node.length : node.kind === "graph" && node.edges;
  const [field, offset] = typeof count === "string" ? splitCount(count) : [];
  const isTree = node.kind === "list" && node.tree && Array.isArray(value);
  const items = (isTree ? value.filter((item) => item !== null) : value) as Json[] | null | undefined;
  if (field === name) return items?.length === undefined ? null : items.length - offset!;
  const element = node.kind === "list" && tryToResolve(node.element, scope);
  return element ? countIn(element, items?.[0], name, scope) : undefined;
}

export function hiddenCount(
  struct: StructNode,
  name: string,
  node: Node,
  given: Map<string, Json>,
  scope: Scope,
): number {
  let isCounted = false;
  const guessed = { ...scope, [name]: (node as IntNode).max };
  for (const { parts } of node.kind === "int" ? struct.steps : [])
    for (const part of parts)
      for (const [other, field] of Object.entries(tryToResolve(part, guessed) ?? {})) {
        const count = given.has(other) ? countIn(field, given.get(other), name, guessed) : undefined;
        if (typeof count === "number") return count;
        isCounted ||= count === null;
      }
  if (isCounted) return (node as IntNode).min;
  throw new FormatError(
    `"${name}" is neither an argument nor the length of one, so an input could not show it. Pass it, or remove it`,
  );
}
