import fc from "fast-check";
import { expect, test } from "vitest";
import { format, int, Random } from "../../format/api.js";
import { generateInput } from "../../format/generate/generate.js";
import { Rounds } from "../../format/mutate/guided-rounds.js";
import { Parent } from "../../format/mutate/mutate.js";
import { parseInput } from "../../format/parse.js";
import { anyFormat } from "./random-formats.js";

/** These are so plain that their mutants are not parsed. */
const PLAIN = [
  format()
    .line({ T: int(2, 5) })
    .repeat("tests", "T", (test) => test.line({ H: int(1, 9), W: int(0, 9) }, ({ H, W }) => ({ N: int(1, H * W) }))),
  format()
    .line({ N: int(1, 6), M: int(2, 4) })
    .row("A", "N*M", int(-5, 5))
    .lines("B", "N-1", ({ M }) => ({ x: int(M, 4) })),
  format()
    .line({ N: int(1, 6) })
    .row("A", "N", int(0, 3))
    .row(
      "B",
      ({ A }) => A[0],
      (_, at) => int(at, 2 * at),
    ),
];

test("every mutant is valid", () => {
  let made = 0;
  const property = fc.property(fc.oneof(anyFormat, fc.constantFrom(...PLAIN)), fc.nat(), ({ struct }, seed) => {
    const random = new Random(seed);
    const { text } = generateInput(struct, random, { size: 5 }, { varySizes: true });
    const parent = new Parent(struct, parseInput(struct, text), { constants: [7n], operands: [[1n, 4n]] });
    for (let tries = 0; tries < 30; tries++) {
      const mutant = parent.mutate(random);
      if (mutant !== undefined && parseInput(struct, mutant)) made++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
  expect(made).toBeGreaterThan(2500);
});

test("mutants of mutants, and of a large case, stay within the largest size", () => {
  const { struct } = format()
    .line({ N: int(1, 1000) })
    .row("A", "N", int(0, 99));
  const rounds = new Rounds(struct, { seed: 1, pace: 1, maxSize: 6, constants: [] });
  rounds.corpus.push({ input: `50\n${Array(50).fill(7).join(" ")}\n`, tier: [6, 0] });
  const sizes = new Set();
  for (let round = 0; round < 3000; round++) {
    const { text, tier } = rounds.draw(round, rounds.corpus.length);
    if (round % 20 === 0) rounds.corpus.push({ input: text, tier, operands: [] });
    sizes.add(Number.parseInt(text, 10));
  }
  expect([...sizes].sort()).toEqual([1, 2, 3, 4, 5, 6]);
});
