// From a case's values to a function's arguments.

import type { Json } from "../../../support/json-values.js";
import { type BinaryNode, nodesOfLevels } from "../../../support/level-order.js";
import type { ValueType } from "../types.js";

export interface Link {
  val: unknown;
  next: Link | null;
}

/** The solution's own classes where it has them, so that its methods and `instanceof` work. */
export interface NodeClasses {
  ListNode: new (value: unknown) => Link;
  TreeNode: new (value: unknown) => BinaryNode<unknown>;
}

export interface Arguments {
  values: unknown[];
  /** A tree's node was given by its value, so a node that is returned is written as its value. */
  namesNodes?: boolean;
  /** The nodes of a list that was given with the position that its end links to. A returned node is written as its position. */
  cycle?: Link[];
}

export function makeArguments(given: Json[], types: ValueType[], classes: NodeClasses, mayLoop = true): Arguments {
  const made: Arguments = { values: given };
  let links: Link[] = [];
  let firstTree: BinaryNode<unknown>[] | undefined;
  const makeList = (values: Json[]): Link | null => {
    links = values.map((val) => Object.assign(new classes.ListNode(val), { val }));
    for (let at = 0; at < links.length; at++) links[at]!.next = links[at + 1] ?? null;
    return links[0] ?? null;
  };
  const makeTree = (values: Json[]): BinaryNode<unknown> | null => {
    const nodes = nodesOfLevels<unknown>(values, (val) =>
      Object.assign(new classes.TreeNode(val), { val, left: null, right: null }),
    );
    firstTree ??= nodes;
    return nodes[0] ?? null;
  };
  const make = (value: Json, type = "any"): unknown => {
    if (value === null || !/^(bigint|ListNode|TreeNode)/.test(type)) return value;
    if (Array.isArray(value)) {
      if (type.endsWith("[]")) return value.map((item) => make(item, type.slice(0, -2)));
      return type === "ListNode" ? makeList(value) : type === "TreeNode" ? makeTree(value) : value;
    }
    if (type === "bigint") return Number.isInteger(value) ? BigInt(value as number) : value;
    made.namesNodes = true;
    return firstTree?.find((node) => node.val === value) ?? null;
  };
  made.values = given.map((value, at) => make(value, types[at]));
  if (types[0] === "ListNode" && types.length === 1 && typeof given[1] === "number") {
    if (mayLoop && links.length > 0) links[links.length - 1]!.next = links[made.values[1] as number] ?? null;
    made.values.pop();
    made.cycle = links;
  }
  return made;
}
