// The lists behind `.binaryTree()`.

import { checkOptions, int, listNode } from "../fields.js";
import type { ListNode } from "../model.js";

/** Only the order of depths matters, and with this many to choose from a random tree is well balanced. */
const DEEPEST = 1_000_000;

export interface BinaryTreeOptions {
  /** No two nodes have the same value. */
  distinct?: boolean;
  /** A search tree. Its values are distinct, unless `distinct` is false. */
  search?: boolean;
  /** Every level is full, but for the right end of the last. */
  complete?: boolean;
}

/** By name: the list of values and, unless the count settles the shape, that of depths. */
export function binaryTreeNodes(
  name: string,
  count: string | number,
  value: unknown,
  options: BinaryTreeOptions,
): Record<string, ListNode> {
  checkOptions(options, ["distinct", "search", "complete"]);
  const { search, distinct = search, complete } = options;
  const depths = complete ? undefined : `${name}Depths`;
  const values = { ...listNode(count, value, "row", { distinct, sorted: search }), tree: { depths } };
  return depths ? { [name]: values, [depths]: listNode(count, int(0, DEEPEST), "row") } : { [name]: values };
}
