import fc from "fast-check";
import { expect, test } from "vitest";
import { bigint, decimal, format, index, int, oneOf, Random, record, until, word } from "../../format/api.js";
import { generateInput } from "../../format/generate/generate.js";
import { parseInput } from "../../format/parse.js";
import { shrinkInput } from "../../format/shrink/shrink.js";
import { anyFormat } from "./random-formats.js";

/** Parsing each candidate strictly also shows that it is valid. */
function smallest({ struct }, text, fails, most = 20_000) {
  const shrinking = shrinkInput(struct, parseInput(struct, text));
  let best = text;
  for (let step = shrinking.next(), count = 0; !step.done && count < most; count++) {
    const failed = step.value !== undefined && fails(parseInput(struct, step.value), step.value);
    if (failed) best = step.value;
    step = shrinking.next(failed);
  }
  return best;
}

const list = (field, options) =>
  format()
    .line({ N: int(1, 200) })
    .row("A", "N", field, options);
const sum = (values) => values.reduce((a, b) => a + b, 0);
const degrees = (edges) =>
  edges.flatMap(({ u, v }) => [u, v]).map((vertex, _, ends) => ends.filter((end) => end === vertex).length);
const sized = format().line({ N: int(1, 40) });

test.each([
  ["a large value", list(int(-1e9, 1e9)), ({ A }) => A.some((a) => a > 12_345), "1\n12346\n"],
  ["equal values", list(int(0, 300)), ({ A }) => A.some((a, i) => a > 99 && A.indexOf(a) < i), "2\n100 100\n"],
  ["a difference", list(int(0, 300)), ({ A }) => A.some((a, i) => a - A[i + 1] === 77), "2\n77 0\n"],
  ["a sum", list(int(0, 100)), ({ A }) => sum(A) > 250, "3\n51 100 100\n"],
  ["a sorted, distinct list", list(int(1, 1e6), { sorted: true, distinct: true }), ({ N }) => N > 2, "3\n1 2 3\n"],
  ["a bigint", list(bigint(0n, 10n ** 18n)), ({ A }) => A.some((a) => a > 2n ** 53n), "1\n9007199254740993\n"],
  ["a decimal", list(decimal(0, 9, 2)), ({ A }) => A.some((a) => a > 1.5), "1\n1.51\n"],
  [
    "parallel arrays",
    list(int(0, 9)).row("B", "N", int(0, 9)),
    ({ A, B }) => A.some((a, i) => a === 3 && B[i] === 7),
    "1\n3\n7\n",
  ],
  [
    "a permutation",
    sized.permutation("P", "N"),
    ({ P }) => P.some((p, i) => p > P[i + 1] && P[i + 1] > P[i + 2]),
    "3\n3 2 1\n",
  ],
  ["a word", format().line({ S: word("a-d", 1, 200) }), ({ S }) => /d.c/.test(S), "dac\n"],
  [
    "a grid",
    format()
      .line({ H: int(1, 20), W: int(1, 20) })
      .grid("G", "H", "W", ".#"),
    ({ G }) => G.some((row, i) => row.includes("#.#") && i > 0),
    "2 3\n...\n#.#\n",
  ],
  ["a tree", sized.tree("E", "N"), ({ E }) => degrees(E).some((degree) => degree > 2), /^4\n/],
  [
    "a cycle",
    format()
      .line({ N: int(1, 30), M: int(0, 60) })
      .graph("E", "N", "M", { connected: true }),
    ({ N, M }) => M >= N,
    /^3 3\n/,
  ],
  ["a list with a sentinel", format().lines("A", until("0", 1, 99), int(1, 9)), ({ A }) => A.includes(5), "5\n0\n"],
  [
    "references, which follow their targets",
    list(int(0, 9))
      .line({ K: int(1, 50) })
      .lines("Q", "K", oneOf({ get: record({ l: index("N") }, ({ l }) => ({ r: index("N", { from: l }) })), pop: {} })),
    ({ A, Q }) => Q.some(({ l, r }) => l < r && A[l - 1] > 7 && A[r - 1] < 2),
    "2\n8 0\n1\nget 1 2\n",
  ],
  [
    "two tests that are both needed",
    format()
      .line({ T: int(1, 30) })
      .repeat("tests", "T", (test) => test.line({ N: int(1, 9) }).row("A", "N", int(1, 9))),
    ({ tests }) => tests.some((test, i) => test.N < tests[i - 1]?.N),
    "2\n2\n1 1\n1\n1\n",
  ],
])("%s", (_, f, fails, expected) => {
  const failing = Array.from(
    { length: 40 },
    (_, seed) => generateInput(f.struct, new Random(seed), { size: 200, split: "many" }).text,
  ).filter((text) => fails(parseInput(f.struct, text)));
  expect(failing.length).toBeGreaterThan(2);
  for (const text of failing.slice(0, 3))
    expect(smallest(f, text, fails)).toEqual(expected instanceof RegExp ? expect.stringMatching(expected) : expected);
});

test("for any format, a bug that is always there shrinks to the least size", () => {
  const property = fc.property(anyFormat, fc.nat(), (f, seed) => {
    const { text } = generateInput(f.struct, new Random(seed), { size: 9, split: "few" });
    const value = parseInput(
      f.struct,
      smallest(f, text, () => true, 500),
    );
    expect(value.tests?.length ?? 1).toBe(1);
    expect((value.tests?.[0] ?? value).N).toBeLessThanOrEqual(2);
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
});
