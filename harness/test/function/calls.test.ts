import { describe, expect, test } from "vitest";
import { lacks } from "../helpers.js";
import { judgeOne } from "./function-problem.js";

const ADD = ["[1,2]\n3", "6"];
const SUM = "a[0] + a[1] + b";
const outcomeOf = async (...given) => {
  const { verdict, message, stderr } = await judgeOne(...given);
  return verdict === "AC" ? "AC" : `${verdict}: ${message}${stderr ? `\n${stderr}` : ""}`;
};

describe.concurrent("TypeScript and JavaScript", () => {
  test.each([
    ["a.ts", `function f(a: number[], b: number): number { return ${SUM}; }`],
    ["a.js", `"use strict"; var f = function (a, b) { return ${SUM}; }`],
    ["a.js", `f = (a, b) => ${SUM} // no newline`],
    ["a.ts", `const g = (a, b) => ${SUM}; export { g as f };`],
    ["a.mjs", `await 0; export default (a, b) => ${SUM};`],
    ["a.cjs", `exports.f = (a, b) => ${SUM};`],
    ["a.cjs", `module.exports = function (a, b) { return ${SUM}; }; if (require.main === module) throw 1;`],
    ["a.ts", `class Solution { k = 0; f(a, b) { return ${SUM} + this.k; } }`],
    [
      "a.ts",
      `async function f(a, b) { await new Promise((go) => setTimeout(go, 1)); setInterval(() => {}, 9); return ${SUM}; }`,
    ],
    ["a.js", "const f = (a, b) => _.sum([...a, b]);"],
    [
      "a.js",
      "function f(a, b) { const q = new MaxPriorityQueue((x) => x); a.forEach((x) => q.enqueue(x)); return q.dequeue() * b; }",
    ],
    [
      "a.js",
      "function f(a, b) { const q = new MaxPriorityQueue(); a.forEach((x) => q.enqueue(x)); return q.dequeue().element * b; }",
    ],
    ["a.ts", 'import { Queue } from "@datastructures-js/queue"; const f = (a, b) => new Queue(a).size() * b;'],
    ["a.js", "class Queue { size = 2 }; const _ = 3; const f = () => new Queue().size * _;"],
  ])("%s: %s", async (name, source) => expect(await outcomeOf("f", ADD, { [name]: source })).toBe("AC"));

  test.each([
    ["[1,2,3]", "[2,3]", "(h: ListNode | null): ListNode | null => h.next"],
    ["[]", "[]", "(h: ListNode | null): ListNode | null => h"],
    ["[[1],[]]", "[[],[1]]", "(l: Array<ListNode | null>): Array<ListNode | null> => l.reverse()"],
    ["[1,null,2,3]", "[1,2,null,3]", "(t: TreeNode): TreeNode => new TreeNode(t.val, t.right)"],
    ["1", "[0,1,1]", "(n: number): TreeNode => { const leaf = new TreeNode(n); return new TreeNode(0, leaf, leaf); }"],
    ["[5,3,8,1]\n3", "1", "(t: TreeNode, p: TreeNode): TreeNode => p.left"],
    ["[4,5,6]\n1", "1", "(h: ListNode): ListNode => h.next.next.next"],
    ["[3,1,2]", "[1,2,3]", "(a: number[]): void => { a.sort(); }"],
    ["[4,5,1]\n5", "[4,1]", "(n: ListNode): void => { [n.val, n.next] = [n.next.val, n.next.next]; }"],
    ["[1,2]", "[1]", "(h: ListNode): void => { h.next = null; }"],
    ["[9007199254740993]\n2", "18014398509481986", "(a: bigint[], b: bigint): bigint => a[0] * b"],
    ["2", "[0,0]", "(n: number) => new Int32Array(n)"],
    ['"한\\n😀"', '{"s":["한","\\n","😀"]}', "(s: string) => ({ s: [...s] })"],
  ])("%s gives %s by %s", async (input, answer, source) =>
    expect(await outcomeOf("f", [input, answer], { "a.ts": `const f = ${source};` })).toBe("AC"),
  );

  test.each([
    ["(h: ListNode): ListNode => (h.next.next = h)", "WA: it returned a list that has a cycle"],
    ["(t: TreeNode): TreeNode => (t.left.left = t)", "WA: it returned a tree that has a cycle"],
    ["(a: any[]) => (a.push(a), a)", "WA: it returned a value that contains itself"],
    ["(a: number[]): number[] => {}", "WA: it returned nothing"],
    ["(a) => new Set(a)", "WA: it returned a Set, which is not an array"],
    ["(a) => [0 / 0]", "WA: it returned NaN"],
    ["(a) => new Promise(() => {})", "WA: it gave no result"],
    ['(a) => { console.log("[1,2]"); process.exit(0); }', "WA: it gave no result"],
    ['(a) => Array(1e9).fill("x", 0, 0)', "OLE"],
  ])("%s is %s", async (source, outcome) =>
    expect(
      await outcomeOf({ function: "f", outputLimit: 1 }, ["[1,2]", "[1,2]"], { "a.ts": `const f = ${source};` }),
    ).toContain(outcome),
  );

  test("what is printed is shown, and never judged", async () => {
    const source = `console.log("top"); function f(a, b) { process.stdout.write("out "); require("fs").writeSync(1, "fd ");
      for (let i = 0; i < 1e6; i++) console.log(i); return ${SUM}; }`;
    const { verdict, stderr } = await judgeOne("f", ADD, { "a.js": source });
    expect([verdict, stderr.slice(0, 13)]).toEqual(["AC", "top\nout fd 0\n"]);
  });

  test("a failure shows the call, and a crash the solution's own line", async () => {
    const { verdict, call, stderr } = await judgeOne("f", ADD, { "a.ts": "function f(a, b) {\n  return a.x.y;\n}" });
    expect([verdict, call]).toEqual(["RE", "f([1,2], 3)"]);
    expect(stderr).toMatch(/a\.ts:2:14/);
    expect(stderr).not.toMatch(/_\$|main\.cjs/);
  });

  test("a result is converted only where the site's own template declares its type", async () => {
    const source = "const f = (a) => Object.keys(a);";
    const declared = { "a.js": `/** @param {number[]} a\n @return {number[]} */\n${source}` };
    expect(await outcomeOf("f", ["[7,8]", "[0,1]"], declared)).toBe("AC");
    const stated = { function: { name: "f", returns: "number[]" } };
    expect(await outcomeOf(stated, ["[7,8]", "[0,1]"], { "a.js": source })).toMatch(/^WA: .*which is a string/);
  });

  test("a function that only the site has is named, and is not the solution's fault", async () =>
    expect(await outcomeOf("f", ADD, { "a.js": "const f = (a, b) => guess(b);" })).toMatch(
      /^JE: The solution uses guess/,
    ));

  test("--typecheck knows what is supplied", async () => {
    const source = "const f = (t: TreeNode | null): number => _.sum([new MinPriorityQueue<number>().size(), t!.val]);";
    expect(await outcomeOf("f", ["[4]", "4"], { "a.ts": source }, { typecheck: true })).toBe("AC");
  });
});

describe.skipIf(lacks("python3")).concurrent("Python", () => {
  const method = (rest) => `class Solution:\n  def f(self, ${rest}`;
  test.each([
    [...ADD, `def f(a, b):\n  print(0)\n  return ${SUM}\nif __name__ == "__main__": exit(1)`],
    [...ADD, `import os\ndef f(a, b):\n  os.write(1, b"0")\n  return ${SUM}`],
    [
      ...ADD,
      method(
        "a: List[int], b: int) -> int:\n    return reduce(add, nlargest(2, deque(a))) + pow(b, 1, 7) + math.floor(1 / inf)",
      ),
    ],
    [
      "[1,null,2,3]",
      "[1,2,null,3]",
      method("t: Optional[TreeNode]) -> Optional[TreeNode]: return TreeNode(t.val, t.right)"),
    ],
    ["[1]", "[]", method("head): return head.next")],
    ["[5,3,8,1]\n3", "1", method("t: 'TreeNode', p: 'TreeNode') -> 'TreeNode': return p.left")],
    ["[3,1,2]", "[1,2,3]", method("a: List[int]) -> None: a.sort()")],
    ["9007199254740993", "[[9007199254740994]]", "def f(n): return ((m + 1 for m in [n]),)"],
    ["26", "true", method("n: int) -> bool: return n % 10")],
    ["[4,5,1]\n5", "[4,1]", method("n: ListNode) -> None: n.val, n.next = n.next.val, n.next.next")],
    ["50000", "50000", "def f(n): return n and f(n - 1) + 1"],
  ])("%s gives %s by %s", async (input, answer, source) =>
    expect(await outcomeOf("f", [input, answer], { "a.py": source })).toBe("AC"),
  );

  test.each([
    [
      method("h: ListNode) -> ListNode:\n    h.next.next = h\n    return h"),
      /^WA: it returned a list that has a cycle/,
    ],
    [
      method("t: TreeNode) -> TreeNode:\n    t.left.left = t\n    return t"),
      /^WA: it returned a tree that has a cycle/,
    ],
    ["def f(a):\n  return a[5]", /^RE: .*\nTraceback.*\n {2}File "[^"]*a\.py", line 2, in f\n/],
    [
      "def ff(a): pass\ndef other(): pass",
      /^CE: .*no function or class "f".* It defines ff, other\. Rename "ff" to f\./,
    ],
  ])("%s fails", async (source, outcome) =>
    expect(await outcomeOf("f", ["[1,2]", "[1,2]"], { "a.py": source })).toMatch(outcome),
  );
});

describe.concurrent("a class", () => {
  const CALLS = ['["Pile","put","all","put","all"]\n[[1],[2],[],[3],[]]', "[null,null,[1,2],null,[1,2,3]]"];
  const script = (put) =>
    `class Pile { constructor(x) { this.a = [x]; } put(x): void { return ${put}; } all() { return this.a; } }`;

  test("has each result taken as it is returned", async () =>
    expect(await outcomeOf("Pile", CALLS, { "a.ts": script("this.a.push(x)") })).toBe("AC"));

  test.skipIf(lacks("python3"))("in Python too", async () => {
    const source =
      "class Pile:\n  def __init__(self, x): self.a = [x]\n  def put(self, x): self.a.append(x)\n  def all(self): return self.a";
    expect(await outcomeOf("Pile", CALLS, { "a.py": source })).toBe("AC");
  });

  test("has the call that went wrong named", async () => {
    expect(await judgeOne("Pile", CALLS, { "a.ts": script("this.a.push(2)") })).toMatchObject({
      message: "call 5, all(), at [2]: expected 3, found 2",
      call: "new Pile(1); put(2); all(); put(3); all()",
    });
    expect(await judgeOne("Pile", CALLS, { "a.ts": script("x.a.b") })).toMatchObject({
      verdict: "RE",
      call: "new Pile(1); put(2)",
    });
  });
});

describe.concurrent("the problem", () => {
  const untyped = { "a.js": "const f = (x) => x && x['next'];" };

  test("gives the types that a solution lacks", async () => {
    const stated = { function: { name: "f", parameters: { x: "ListNode" }, returns: "ListNode" } };
    expect(await outcomeOf(stated, ["[1,2]", "[2]"], untyped)).toBe("AC");
    const reference = { "solutions/reference.ts": "function f(h: ListNode): ListNode { return h.next; }" };
    expect(await outcomeOf("f", ["[1]", "[]"], { ...untyped, ...reference })).toBe("AC");
  });

  test("can take the first elements of an argument for the result", async () => {
    const files = { "a.ts": "function f(k: number, a: number[]): number { a.reverse(); return k; }" };
    expect(await outcomeOf({ function: { name: "f", inPlace: "a" } }, ["2\n[1,2,3]", "[3,2]"], files)).toBe("AC");
  });

  test("can have a checker, which a result of the wrong type does not reach", async () => {
    const checker = `import { functionChecker } from "tsjudge";
      export default functionChecker<[number], number[]>(({ args: [n], result }) => result.reduce((a, b) => a * b) === n);`;
    const outcomes = ["[n / 2, 2]", "[n, 2]", "n"].map((result) =>
      outcomeOf("f", ["6", "[1,6]"], { "a.js": `const f = (n) => ${result};`, "checker.ts": checker }),
    );
    expect(await Promise.all(outcomes)).toEqual([
      "AC",
      "WA: the checker rejected it",
      "WA: expected a value such as [1,6], found 6",
    ]);
  });

  test.each([
    ["a = [1,2], b = 3", "6", /^JE: In line 1 of the input, a = .* Leave out the names/],
    [ADD[0], "True", /^JE: The answer is True, .* Write true/],
    [`${ADD[0]}\n4`, "7", /^JE: The input has 3 values, and f takes 2 arguments/],
  ])("is blamed for the case %j, %j", async (input, answer, outcome) =>
    expect(await outcomeOf("f", [input, answer], { "a.js": `const f = (a, b) => ${SUM};` })).toMatch(outcome),
  );

  test.each([
    [{ function: { name: "f", inplace: true } }, /problem\.json:1:\d+: unknown key "inplace"\. Did you mean "inPlace"/],
    [{ function: "f(a, b)" }, /Give just the name/],
    [{ function: { name: "f", returns: "Treenode" } }, /has the type "Treenode"/],
    [{ function: "f", inputFile: "in.txt" }, /cannot be combined with "inputFile"/],
    [{ driver: "lost.c" }, /"driver" names .*lost\.c, which does not exist/],
  ])("%j is refused", (settings, message) => expect(judgeOne(settings, ADD, untyped)).rejects.toThrow(message));

  test("a misspelt function is a CE that names what was found", async () =>
    expect(
      await outcomeOf("twoSum", ADD, { "a.js": "var twosum = function () {}; module.exports = { twosum };" }),
    ).toMatch(
      /^CE: .*a\.js: there is no function or class "twoSum", which the problem calls\. It defines twosum\. Rename "twosum" to twoSum\.$/,
    ));

  test("a type that cannot be supplied is refused by name", () =>
    expect(judgeOne("f", ADD, { "a.ts": "function f(n: _Node | null) {}" })).rejects.toThrow(
      /f takes or returns a _Node/,
    ));

  test.skipIf(lacks("gcc"))("another language is refused by name", () =>
    expect(judgeOne("f", ADD, { "a.c": "int f(void) { return 6; }" })).rejects.toThrow(
      /cannot call a solution in C, only in TypeScript/,
    ),
  );

  test("without a function, an empty output leads to --function", async () => {
    const files = { "a.js": `function g() {}\nfunction f(a, b) {\n  return g() ?? ${SUM};\n}` };
    expect(await outcomeOf({}, ADD, files)).toMatch(/add --function f$/);
    expect(await outcomeOf({}, ADD, files, { function: "f" })).toBe("AC");
  });
});

describe.concurrent("results that only look right", () => {
  test.each([
    [
      "a.ts",
      "const f = (h: ListNode): ListNode => [2, 1];",
      ["[1,2]", "[2,1]"],
      /^WA: it returned an array, and not a ListNode/,
    ],
    [
      "a.ts",
      "const f = (n: number) => n / 2;",
      ["2000000015", "1000000007"],
      /^WA: expected 1000000007, found 1000000007\.5/,
    ],
    [
      "a.ts",
      "function f(a: number[]): void { return a.toReversed(); }",
      ["[1,2]", "[2,1]"],
      /^WA.*what it returned is ignored/s,
    ],
    ["a.ts", "const f = (h: ListNode): ListNode => h;", ["5", "[5]"], /^JE: The input's first line is no list/],
    ["a.js", "const f = (lists) => lists[0]?.next ?? null;", ["[]", "[]"], /^AC/],
  ])("%s: %s", async (name, source, given, outcome) =>
    expect(await outcomeOf("f", given, { [name]: source })).toMatch(outcome),
  );

  test.skipIf(lacks("python3")).each([
    [
      "def f(h: ListNode) -> ListNode:\n  return [2, 1]",
      ["[1,2]", "[2,1]"],
      /^WA: it returned a list, and not a ListNode/,
    ],
    ["def f(x: float):\n  return str(x)", ["2", '"2.0"'], /^AC/],
    ["def f(x):\n  return x\nprint(f(int(input())))", ["2", "2"], /^AC/],
  ])("%s", async (source, given, outcome) => expect(await outcomeOf("f", given, { "a.py": source })).toMatch(outcome));

  test.skipIf(lacks("python3"))("a submission's unguarded main does not disturb a driver", async () => {
    const files = {
      "a.py": "def f(x):\n  print(x)\nf(1)\nf(int(input()))",
      "main.py": "import solution\nsolution.f(int(input()))",
    };
    expect(await outcomeOf({ driver: "main.py" }, ["7", "7"], files)).toBe("AC");
  });
});
