import { describe, expect, test } from "vitest";
import * as api from "../../format/api.js";
import { draftArguments, draftCalls } from "../../format/draft/function/draft.js";
import { generateInput } from "../../format/generate/generate.js";
import { Parent } from "../../format/mutate/mutate.js";
import { parseInput } from "../../format/parse.js";
import { printInput } from "../../format/print.js";
import { shrinkInput } from "../../format/shrink/shrink.js";
import { parseArguments } from "../../support/json-values.js";

const {
  among,
  bigint,
  boolean,
  choice,
  decimal,
  format,
  index,
  int,
  many,
  oneOf,
  pattern,
  Random,
  text,
  treeOf,
  untilEnd,
} = api;
const sized = (least = 1) => format().line({ n: int(least, 30) });
const heightOf = (node) => (node ? 1 + Math.max(heightOf(node.left), heightOf(node.right)) : 0);

const FORMATS = {
  list: sized()
    .row("a", "n", int(-9, 99), { sorted: true })
    .line({ k: index("n", { base: 0 }) })
    .asArguments("k", "a"),
  scalars: format()
    .line({
      b: bigint(0n, 10n ** 20n),
      d: decimal(0, 1, 8),
      f: boolean(),
      c: choice("1", 2),
      t: pattern("{h:2}", { h: int(0, 23) }),
    })
    .asArguments("b", "d", "f", "c", "t"),
  words: sized(0)
    .row("w", "n", text('a "', 0, 3))
    .lines("rows", untilEnd(0, 3), many(untilEnd(0, 2), int(0, 1)))
    .asArguments("w", "rows"),
  table: format()
    .line({ h: int(0, 5), w: int(1, 5) })
    .matrix("m", "h", "w", choice("0", "1"))
    .asArguments("m"),
  graph: sized()
    .line({ m: int(0, 40) })
    .graph("edges", "n", "m", { base: 0, weight: int(1, 9) })
    .asArguments("n", "edges"),
  tree: sized(0).binaryTree("root", "n", int(0, 9)).asArguments("root"),
  complete: sized().binaryTree("root", "n", int(0, 9), { complete: true }).asArguments("root"),
  search: sized()
    .binaryTree("root", "n", int(0, 99), { search: true })
    .line(({ root }) => ({ p: among(root) }))
    .require("low", ({ root, rootDepths }) => heightOf(treeOf(root, rootDepths)) < 20)
    .asArguments("root", "p"),
  stack: sized()
    .line({ room: int(1, 9) })
    .queries("calls", "n", {
      start: () => [],
      next: (stack) => oneOf({ push: { x: int(1, 99) }, pop: stack.length > 0 && {} }),
      apply: (stack, { kind, x }) => (kind === "push" ? stack.push(x) : stack.pop()),
    })
    .asCalls("Stack", ["room"], "calls"),
};

function expectSoundInputs({ struct }) {
  for (let seed = 0; seed < 25; seed++) {
    const random = new Random(seed);
    const { text } = generateInput(struct, random, { size: 1 + seed }, { varySizes: true, unchecked: true });
    const value = parseInput(struct, text);
    expect(printInput(struct, value)).toBe(text);
    const mutant = new Parent(struct, value, { constants: [], operands: [] }).mutate(random);
    if (mutant) parseInput(struct, mutant);
  }
}

test.each(Object.keys(FORMATS))("%s: inputs and their mutants are valid, and are read back as they were", (name) =>
  expectSoundInputs(FORMATS[name]),
);

test.each([
  ["list", "0\n[1,100]", "line 2, column 1: a[1] is 100, above 99"],
  ["list", "0\n[2,1]", "a[1] is 1, which is out of order"],
  ["list", "2\n\n[1,2]", "line 1, column 1: k is 2, above n - 1 = 1"],
  ["list", "0\n[]", "the length n is 0, below 1"],
  ["list", '0\n["1"]', "a[0] must not have quotes"],
  ["list", "0\n[1.5]", "a[0] is 1.5, not an integer"],
  ["list", "0", "expected 2 arguments (k, a), found 1"],
  ["list", "0\n[1,", "line 2, column 1: [1, is not a JSON value"],
  ["words", '["a\\na"]\n[]', "w[0] holds a blank or a line break"],
  ["table", '[["0"],["0","1"]]', "m[1] has 2 elements, not 1"],
  ["table", "[[0]]", "m[0][0] needs quotes"],
  ["graph", "2\n[[0,1,1],[1,0,1]]", "in edges,"],
  ["tree", "[1,null,null,2]", "root has a value with no parent"],
  ["complete", "[1,null,2]", "root is not a complete tree"],
  ["search", "[5,1,7,null,6]\n5", "out of order"],
  ["stack", '["Stack","pop"]\n[[1],[]]', 'calls[0] is "pop", and only push may stand there'],
  ["stack", '["Stack","push"]\n[[1],[1,2]]', "calls[0] has 2 values, not 1"],
])("%s refuses %j", (name, text, reason) => expect(() => parseInput(FORMATS[name].struct, text)).toThrow(reason));

test("a field that an input could not show is the format's fault", () =>
  expect(() =>
    parseInput(
      sized()
        .line({ x: int(1, 9) })
        .asArguments("x").struct,
      "1",
    ),
  ).toThrow(/"n" is neither an argument nor the length/));

function smallest({ struct }, start, fails) {
  const shrinking = shrinkInput(struct, parseInput(struct, start));
  let best = start;
  for (let step = shrinking.next(); !step.done; ) {
    const failed = step.value !== undefined && fails(...parseArguments(step.value));
    if (failed) best = step.value;
    step = shrinking.next(failed);
  }
  return best;
}

test("trees and calls shrink to the smallest", () => {
  expect(smallest(FORMATS.tree, "[5,3,8,1,4,7,9,null,2]", (root) => root[1] > 1)).toBe("[0,2]\n");
  expect(smallest(FORMATS.search, "[50,30,80,10,40]\n40", (root, p) => p > root[0] - 15 && p < root[0])).toBe(
    "[1,0]\n0\n",
  );
  const calls = '["Stack","push","push","pop","push","push"]\n[[5],[7],[9],[],[8],[6]]';
  expect(
    smallest(
      FORMATS.stack,
      calls,
      (_, lists) =>
        lists
          .slice(1)
          .flat()
          .reduce((a, b) => a + b, 0) >= 20,
    ),
  ).toBe('["Stack","push"]\n[[1],[20]]\n');
});

describe("a draft", () => {
  const signature = (name, parameters = {}) => ({
    name,
    parameters: Object.entries(parameters).map(([name, type]) => ({ name, type })),
  });
  const formatOf = ({ source }) =>
    new Function(...Object.keys(api), source.replace(/^.*export default/s, "return"))(...Object.values(api));

  test.each([
    [
      { nums: "number[]", target: "number" },
      ["[2,7,-11]\n9"],
      "nums: numsLength elements, each an integer from -100 to 100",
    ],
    [{ nums: "any", k: "any" }, ["[1,3,5,6]\n2", "[1,2,4,8,9]\n5"], "numsLength distinct and sorted elements"],
    [
      { n: "any", edges: "any" },
      ["3\n[[0,1,5],[2,1,70]]", "2\n[[1,0,5]]"],
      "each [one of n positions from 0, one of n",
    ],
    [
      { s: "any", t: "any", k: "any" },
      ['"abc"\n"cab"\n2', '"ab"\n"zz"\n1'],
      't: sLength of the letters "a-z"\nk: 1 to sLength',
    ],
    [{ spans: "any" }, ["[[1,3],[2,6],[8,10]]"], "one that is no less"],
    [{ grid: "any" }, ['[["1","0"],["0","0"]]', '[["1","0","1"]]'], "gridRowLength elements, each one of 1 0"],
    [
      { maze: "any" },
      ['["S.#","..E"]', '["SE","##"]'],
      'mazeLength elements, each mazeRowLength of the letters "#.ES"',
    ],
    [
      { n: "any", a: "any", b: "any" },
      ["2\n[1,2]\n[true,false]", "1\n[4]\n[true]"],
      "b: n elements, each true or false",
    ],
    [{ root: "TreeNode", p: "TreeNode" }, ["[4,2,7,1,3]\n2"], "a search tree"],
    [{ lists: "ListNode[]", s: "string", x: "number" }, ['[[1,4],[]]\n"a-b c"\n0.5'], 'of the letters "-a-z "'],
    [{ head: "ListNode", grid: "number[][]", words: "string[]", big: "bigint" }, [], "headLength elements"],
  ])("of %j takes its own cases, and makes valid inputs", (parameters, cases, assumed) => {
    const draft = draftArguments(signature("f", parameters), cases.map(parseArguments));
    expect(draft.assumptions.join("\n")).toContain(assumed);
    for (const text of cases) parseInput(formatOf(draft).struct, text);
    expectSoundInputs(formatOf(draft));
  });

  test("of a class takes nothing from it while it is empty", () => {
    const text = '["S","push","top","pop","empty"]\n[[],[3],[],[],[]]';
    const draft = draftCalls([signature("S"), signature("push", { x: "number" })], [parseArguments(text)]);
    expect(draft.assumptions.at(-1)).toMatch(
      /push\(an integer from 1 to 10\); top\(\) unless it is empty; .*; empty\(\)$/,
    );
    parseInput(formatOf(draft).struct, text);
    expectSoundInputs(formatOf(draft));
  });
});
