/** Cuts below a branch, and gives the yield that is left with the branch itself. */
function cutBelow(node: TreeNode): number {
  let total = node.val;
  for (const side of ["left", "right"] as const) {
    const child = node[side];
    const kept = child ? cutBelow(child) : 0;
    if (kept < 0) node[side] = null;
    else total += kept;
  }
  return total;
}

export function cutDeadWood(root: TreeNode | null): TreeNode | null {
  return root && cutBelow(root) >= 0 ? root : null;
}
