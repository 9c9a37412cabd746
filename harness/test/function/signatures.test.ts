import { expect, test } from "vitest";
import { pythonFunctionsIn, readPythonSignatures } from "../../build/function/python-signatures.js";
import { readScriptSignatures, scriptFunctionsIn } from "../../build/function/script-signatures.js";
import { valueTypeOf } from "../../build/function/value-types.js";

const brief = (signatures) =>
  signatures
    .map(({ name, parameters, returns }) => `${name}(${parameters.map(({ type }) => type)}) ${returns}`)
    .join("; ");

test.each([
  ["TreeNode | null", "TreeNode"],
  ["Array<ListNode | null>", "ListNode[]"],
  ["(TreeNode | null)[]", "TreeNode[]"],
  ["readonly number[][]", "number[][]"],
  ["Promise<bigint>", "bigint"],
  ["character[][]", "string[][]"],
  ["List[Optional['TreeNode']]", "TreeNode[]"],
  ["None", "void"],
  ["_Node | null", "_Node"],
  ["(n: number) => boolean", "Function"],
  ["Grid", "any"],
  ["NodeId", "any"],
])("the type %s is %s", (written, type) => expect(valueTypeOf(written)).toBe(type));

test.each([
  ["function f<T>(a: ListNode | null, b = [1, 2], c?: Map<a, b>): void {}", "f(ListNode,any,any) void"],
  ["export const f = async (a: bigint): Promise<TreeNode> => a", "f(bigint) TreeNode"],
  ["/** @param {ListNode[]} a\n * @return {ListNode} */\nvar f = function (a) {}", "f(ListNode[]) ListNode"],
  [
    "/** @param {TreeNode} a\n @return {void} x */\nconst g = 1;\nfunction h() {}\nvar f = (a) => {}",
    "f(TreeNode) void",
  ],
  ["// function f(a: TreeNode) {}\nfunction f(a: string) {}", "f(string) any"],
  ["const f = root => root.val + walk(root);\nconst walk = (n) => n.left;", "f(TreeNode) any"],
  ["function f(head) { return head[0] + iterator.next().value; }", "f(any) any"],
  ["function g() {\n  function f(x: string) {}\n}\nfunction f(x: number) {}", "f(number) any"],
  ["class Solution {\n  f(a: TreeNode): number { return g(a); }\n}", "f(TreeNode) number"],
  [
    "class f {\n  a = new Map();\n  constructor(private r: TreeNode) { if (r) { g(1) } }\n  add = (x: bigint): void => {}\n}",
    "f(TreeNode) any; add(bigint) void",
  ],
  ["var f = function () {};\n/** @return {void} */\nf.prototype.pop = function () {};", "f() any; pop() void"],
])("script: %s", (source, signatures) => expect(brief(readScriptSignatures(source, "f"))).toBe(signatures));

test.each([
  [
    "class Solution:\n  def f(self, a: Optional[ListNode], b: List[List[int]] = []) -> None:\n    def f(x): pass",
    "f(ListNode,number[][]) void",
  ],
  [
    'class Solution(object):\n\tdef f(self, a):\n\t\t"""\n\t\t:type a: TreeNode\n\t\t:rtype: bool\n\t\t"""',
    "f(TreeNode) boolean",
  ],
  ["class f:\n  def __init__(self, a: 'TreeNode'): pass\n  def pop(self) -> None: pass", "f(TreeNode) any; pop() void"],
])("Python: %s", (source, signatures) => expect(brief(readPythonSignatures(source, "f"))).toBe(signatures));

test("the functions of a source are those that can be called from outside it", () => {
  const script =
    "function a() {\n  function no() {}\n}\nconst b = (x) => x, n = 1;\nconst size = (1 + 2);\nexport class C {}";
  expect(scriptFunctionsIn(script)).toEqual(["a", "b", "C"]);
  expect(pythonFunctionsIn("def a():\n  def no(): pass\nclass B:\n  def neither(self): pass")).toEqual(["a", "B"]);
});

test.each([
  ["function f(a) {\n  for (const x of a) if (x) return [x];\n}", true],
  ["function f(a) {\n  return 'x';\n}", true],
  [
    "function f(a) {\n  if (!a) return; // done\n  a.sort((x, y) => { return x - y; });\n}\nfunction g() { return 1; }",
    false,
  ],
  ["def f(a):\n  for x in a:\n    if x: return [x]", true],
  ["def f(a):\n  def g():\n    return 1\n  if not a: return None\n  a.sort()\ndef h():\n  return 1", false],
])("only a function with no result of its own may work in place: %s", (source, returnsValue) => {
  const read = source.startsWith("def") ? readPythonSignatures : readScriptSignatures;
  expect(read(source, "f")[0].returnsValue).toBe(returnsValue);
});
