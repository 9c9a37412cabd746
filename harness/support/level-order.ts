// Binary trees as LeetCode writes them: level by level, with null for a missing child.

export interface BinaryNode<T> {
  val: T;
  left: BinaryNode<T> | null;
  right: BinaryNode<T> | null;
}

/** The nodes in level order, so the root comes first. Values that no node has room for are left out. */
export function nodesOfLevels<T>(values: (T | null)[], make: (value: T) => BinaryNode<T>): BinaryNode<T>[] {
  if (values.length === 0 || values[0] === null) return [];
  const nodes = [make(values[0]!)];
  for (let at = 1; at < values.length; at++) {
    const parent = nodes[(at - 1) >> 1];
    if (!parent || values[at] === null) continue;
    const node = make(values[at]!);
    if (at % 2) parent.left = node;
    else parent.right = node;
    nodes.push(node);
  }
  return nodes;
}

/** The tree must have no cycle. */
export function levelsOf<T>(root: BinaryNode<T> | null): (T | null)[] {
  const queue = [root];
  for (const node of queue) if (node) queue.push(node.left, node.right);
  while (queue.length > 0 && !queue[queue.length - 1]) queue.pop();
  return queue.map((node) => (node ? node.val : null));
}
