// @expect WA
// It weighs a branch with all that grew from it, and forgets that the worst of that can be cut first.
function cutBelow(node: TreeNode): number {
  let total = node.val;
  for (const side of ["left", "right"] as const) {
    const child = node[side];
    const uncut = child ? cutBelow(child) : 0;
    if (uncut < 0) node[side] = null;
    total += uncut;
  }
  return total;
}

export function cutDeadWood(root: TreeNode | null): TreeNode | null {
  return root && cutBelow(root) >= 0 ? root : null;
}
