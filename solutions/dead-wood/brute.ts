// @expect TLE
function bestYield(node: TreeNode | null): number {
  return node ? node.val + Math.max(0, bestYield(node.left)) + Math.max(0, bestYield(node.right)) : 0;
}

export function cutDeadWood(root: TreeNode | null): TreeNode | null {
  if (!root || bestYield(root) < 0) return null;
  return new TreeNode(root.val, cutDeadWood(root.left), cutDeadWood(root.right));
}
