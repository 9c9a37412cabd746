// What LeetCode gives to JavaScript and TypeScript with no import. A solution's own names and packages come first.

import path from "node:path";
import { DIST } from "../../support/installation.js";

/** The names that each package supplies. The build bundles these packages into dist/supplied/. */
export const SUPPLIED: Record<string, string[]> = {
  lodash: ["_"],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
  "@datastructures-js/stack": ["Stack"],
  "@datastructures-js/heap": ["Heap", "MinHeap", "MaxHeap"],
};

/** Version 5 of the priority queues. Many stored solutions date from when the site had it. */
export const OLD_QUEUES = "priority-queue-5";
const USES_OLD_QUEUES =
  /PriorityQueue(<.*>)?\(\s*\{\s*(priority|compare)\b(?!\w)|\.(dequeue|front|back)\(\)[!?]?\.(element|priority)\b|\{\s*(element|priority)\b[^}]*\}\s*=\s*[\w.]+\.(dequeue|front|back)\(/;

export const bundleName = (name: string): string => name.replace(/^.*\//, "");

/** The bundled file of a supplied package, in the version that this code is written for. */
export function suppliedFile(name: string, code: string): string | undefined {
  if (!Object.hasOwn(SUPPLIED, name)) return undefined;
  const isOld = name.endsWith("priority-queue") && USES_OLD_QUEUES.test(code);
  return path.join(DIST, "supplied", `${bundleName(isOld ? OLD_QUEUES : name)}.cjs`);
}

export const NODE_CLASSES: Record<string, string> = {
  ListNode: "function ListNode(val = 0, next = null) { this.val = val; this.next = next; }",
  TreeNode:
    "function TreeNode(val = 0, left = null, right = null) { this.val = val; this.left = left; this.right = right; }",
};

/** For --typecheck. The packages' own types are not bundled, so their members are unchecked. */
export const SUPPLIED_TYPES = [
  "declare class ListNode { val: number; next: ListNode | null; constructor(val?: number, next?: ListNode | null); }",
  "declare class TreeNode { val: number; left: TreeNode | null; right: TreeNode | null; constructor(val?: number, left?: TreeNode | null, right?: TreeNode | null); }",
  "declare const _: any;",
  ...Object.values(SUPPLIED)
    .flat()
    .filter((name) => name !== "_")
    .map(
      (name) =>
        `declare class ${name}<T = any> { constructor(order?: ((a: T, b: T) => unknown) | object | null, ...more: any[]); [member: string]: any; static [member: string]: any; }`,
    ),
  ...Object.keys(SUPPLIED).map((name) => `declare module "${name}";`),
].join("\n");
