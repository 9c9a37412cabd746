// A binary tree is kept as two plain lists: its values from left to right, and a depth for each. Any two lists of one
// length make a tree, so whatever draws, edits or shrinks lists does the same for trees, and a search tree is a sorted list.

import type { BinaryNode } from "../../support/level-order.js";

/** The depths of a tree whose levels are full, but for the right end of the last. */
export function completeDepths(count: number): number[] {
  const depths: number[] = [];
  const visit = (place: number, depth: number): void => {
    if (place > count) return;
    visit(2 * place, depth + 1);
    depths.push(depth);
    visit(2 * place + 1, depth + 1);
  };
  visit(1, 0);
  return depths;
}

/**
 * The linked nodes of a `.binaryTree("root", …)`, for a condition: `treeOf(input.root, input.rootDepths)`. The first of
 * the values with the least depth is the root, and the same holds on each side of it.
 */
export function treeOf<T>(values: T[], depths = completeDepths(values.length)): BinaryNode<T> | null {
  const rightEdge: [node: BinaryNode<T>, depth: number][] = [];
  for (const [at, val] of values.entries()) {
    const node: BinaryNode<T> = { val, left: null, right: null };
    while (rightEdge.length > 0 && rightEdge.at(-1)![1] > depths[at]!) node.left = rightEdge.pop()![0];
    if (rightEdge.length > 0) rightEdge.at(-1)![0].right = node;
    rightEdge.push([node, depths[at]!]);
  }
  return rightEdge[0]?.[0] ?? null;
}

/** The reverse of `treeOf`. */
export function flatten<T>(root: BinaryNode<T> | undefined): { values: T[]; depths: number[] } {
  const flat = { values: [] as T[], depths: [] as number[] };
  const above: [BinaryNode<T>, number][] = [];
  for (let [node, depth] = [root ?? null, 0]; node || above.length > 0; depth++) {
    if (node) {
      above.push([node, depth]);
      node = node.left;
    } else {
      [node, depth] = above.pop()!;
      flat.values.push(node.val);
      flat.depths.push(depth);
      node = node.right;
    }
  }
  return flat;
}
