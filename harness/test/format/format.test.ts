import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { bigint, format, index, int, Random, signed, until, word } from "../../format/api.js";
import { generateInput } from "../../format/generate/generate.js";
import { parseInput } from "../../format/parse.js";
import { printInput } from "../../format/print.js";
import { InvalidInput } from "../../format/reader.js";
import { anyFormat, anyStyle } from "./random-formats.js";

const draw = (f, style, seed = 1) => generateInput(f.struct, new Random(seed), style).text;
const drawValue = (f, style) => parseInput(f.struct, draw(f, style));

describe("for any format and style", () => {
  let drawn = [];
  beforeAll(() => {
    const choices = fc.sample(fc.tuple(anyFormat, anyStyle, fc.nat()), { seed: 2, numRuns: 400 });
    drawn = choices.map(([f, style, seed]) => [f, draw(f, style, seed), style, seed]);
  });
  const holds = (law) => {
    for (const example of drawn) law(...example);
  };

  test("what is generated validates, and prints back to the same text", () => {
    holds((f, text) => void expect(printInput(f.struct, parseInput(f.struct, text))).toBe(text));
  });

  test("a seed repeats", () => {
    holds((f, text, style, seed) => void expect(draw(f, style, seed)).toBe(text));
  });

  test("a corrupted input is rejected", () => {
    holds((f, text, _, seed) => {
      const tokens = [...text.matchAll(/\S+/g)];
      const { index: at, 0: token } = tokens[seed % tokens.length];
      const replaced = (by) => text.slice(0, at) + by + text.slice(at + token.length);
      for (const corrupt of [
        replaced("?"),
        replaced("9".repeat(25)),
        replaced(`${token}\t`),
        text.slice(0, -1),
        `${text}?\n`,
      ]) {
        expect(() => parseInput(f.struct, corrupt)).toThrow(InvalidInput);
      }
    });
  });

  test("only the forgiving parser accepts an editor's line ends", () => {
    holds((f, text) => {
      const saved = `${text.replaceAll("\n", "\r\n")}\r\n`;
      expect(parseInput(f.struct, saved, { forgiving: true })).toEqual(parseInput(f.struct, text));
      expect(() => parseInput(f.struct, saved)).toThrow(InvalidInput);
    });
  });
});

const hotel = format()
  .line({ T: int(1, 9) })
  .repeat("q", "T", (q) => q.line({ H: int(1, 99), W: int(1, 99) }, ({ H, W }) => ({ N: int(1, H * W) })));
const ants = format()
  .line({ N: int(1, 1000), L: int(2, 1e9) })
  .lines("ants", "N", ({ L }) => signed(int(1, L - 1)), { distinctBy: Math.abs });
const graph = (options) =>
  format()
    .line({ N: int(1, 50), M: int(0, 99) })
    .graph("edges", "N", "M", options);
const tree = format()
  .line({ N: int(1, 200) })
  .tree("edges", "N");
const tests = format()
  .line({ T: int(1, 100) })
  .repeat("tests", "T", (t) => t.line({ N: int(1, 500) }).row("A", "N", int(1, 1e9)), { sum: { N: 500 } });

test.each([
  [hotel, "2\n1 1 1\n6 12 73\n", "line 3, column 6: N is 73, above H·W = 72"],
  [hotel, "1\n0 1 1\n", "line 2, column 1: H is 0, below 1"],
  [hotel, "1\n1  1 1\n", "line 2, column 3: expected W, found an extra space"],
  [hotel, "1\n1 01 1\n", "W is 01, which has a needless sign or zero"],
  [hotel, "2\n1 1 1\n", "line 3, column 1: expected H, found the end of the input"],
  [hotel, "1\n1 1 1 5\n", 'line 2, column 7: expected the end of the line, found "5"'],
  [ants, "2 5\n3\n-5\n", "line 3, column 1: ants[2] is -5, with a magnitude above L - 1 = 4"],
  [ants, "2 5\n3\n-3\n", "ants[2] is -3, which repeats an earlier one"],
  [tree, "4\n1 2\n2 3\n3 1\n", "line 4, column 1: in edges, the edge 3 1 closes a cycle"],
  [tree, "2\n1 3\n", "v is 3, above N = 2"],
  [graph({}), "2 2\n1 2\n2 1\n", "repeats an earlier one"],
  [graph({}), "2 1\n2 2\n", "joins 2 to itself"],
  [graph({ connected: true }), "3 1\n1 2\n", "vertex 3 is not connected"],
  [graph({ directed: true, acyclic: true }), "3 3\n1 2\n2 3\n3 1\n", "form a cycle"],
  [tests, `2\n${`300\n${"1 ".repeat(299)}1\n`.repeat(2)}`, "the sum of N reaches 600"],
  [format().permutation("P", 3), "1 3 3\n", "P[3] is 3, which repeats"],
  [format().row("A", 2, int(1, 9), { sorted: true }), "2 1\n", "out of order"],
  [format().grid("G", 1, 3, ".#"), ".x#\n", 'line 1, column 2: G[1] holds "x"'],
  [format().line({ X: bigint(0n, 2n ** 53n) }), "9007199254740993\n", "above 9007199254740992"],
  [format().lines("A", until("0", 1, 5), int(1, 9)), "4\n", 'expected "0", which ends A'],
])("fault %#: %$", (f, text, message) => {
  expect(() => parseInput(f.struct, text)).toThrow(message);
});

test.each([
  [() => format().row("A", 2, int(1, 9), { unique: true }), '"unique" is not an option here. Use distinct,'],
  [() => format().row("A", 2, int(1, 9), { sorted: "desc" }), 'sorted is "desc"'],
  [() => graph({ conected: true }), 'Did you mean "connected"?'],
  [() => format().tree("E", "N", { weights: int(1, 9) }), 'Did you mean "weight"?'],
  [() => format().repeat("T", 1, (t) => t, { sums: {} }), 'Did you mean "sum"?'],
  [() => index("N", { min: 1 }), '"min" is not an option'],
  [() => format().row("A", 2, int), "int needs its bounds"],
  [() => draw(format().line({ l: int(1, 9), r: ({ l }) => int(l, 9) }), {}), '"r" is a function, not a field'],
])("a slip in a format is named: %$", (make, message) => {
  expect(make).toThrow(message);
});

describe("the generator", () => {
  test("gives the same inputs in every release and on every platform", () => {
    const words = format()
      .line({ K: int(1, 9), X: bigint(1n, 10n ** 18n) })
      .row("S", "K", word("a-z", 1, 5))
      .line({ at: index("K") });
    const drawn = [hotel, ants, tree, graph({ directed: true }), tests, words].map((f) =>
      draw(f, { size: 3, split: "few" }, "pinned"),
    );
    expect(drawn).toMatchInlineSnapshot(`
      [
        "3
      98 45 3515
      75 19 19
      33 82 1601
      ",
        "3 988149116
      -787402825
      12896675
      -584632805
      ",
        "3
      3 1
      2 1
      ",
        "3 6
      3 1
      2 1
      1 2
      2 3
      3 2
      1 3
      ",
        "3
      3
      446634099 755643066 13051345
      3
      591644314 103797323 158478678
      3
      739250454 528247194 43862668
      ",
        "3 905117615191626691
      eai pac ey
      3
      ",
      ]
    `);
  });

  test("reaches hostile shapes at the largest size", () => {
    const degrees = (shape) => {
      const counts = new Map();
      for (const vertex of drawValue(tree, { shape }).edges.flatMap(({ u, v }) => [u, v]))
        counts.set(vertex, (counts.get(vertex) ?? 0) + 1);
      return Math.max(...counts.values());
    };
    expect([degrees("path"), degrees("star")]).toEqual([2, 199]);
    expect(drawValue(graph({}), { shape: "dense" })).toMatchObject({ N: 15, M: 99 });
    expect(drawValue(ants, { values: "min" })).toMatchObject({ N: 1000, L: 1001 });
    expect(drawValue(tests, { split: "many" }).T).toBe(100);
    const [{ A }, second] = drawValue(tests, { split: "one", order: "reversed" }).tests;
    expect([A.length, second]).toEqual([500, undefined]);
    expect(A).toEqual(A.toSorted((a, b) => b - a));
    expect(new Set(drawValue(tests, { values: "equal" }).tests[0].A).size).toBe(1);
  });

  test("calls an input maximal only if it is", () => {
    const maximal = (f, style) =>
      Array.from(
        { length: 200 },
        (_, seed) => generateInput(f.struct, new Random(seed), style, { varySizes: true }).maximal,
      );
    expect(maximal(ants, { size: 40, magnitude: 2 })).not.toContain(true);
    expect(maximal(tests, { split: "few" })).not.toContain(false);
  });

  test("names a condition that it cannot meet, and uses a constructor where there is one", () => {
    const base = format().line({ S: word("a-z", 30) });
    const isPalindrome = ({ S }) => S === [...S].reverse().join("");
    expect(() => draw(base.require("reads the same backwards", isPalindrome), {})).toThrow(
      /the condition "reads the same backwards" was never met/,
    );
    const mirror = ({ S }) => ({ S: S.slice(0, 15) + [...S.slice(0, 15)].reverse().join("") });
    expect(isPalindrome(drawValue(base.require("palindrome", isPalindrome, mirror), {}))).toBe(true);
  });
});
