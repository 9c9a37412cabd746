import { expect, test } from "vitest";
import { READ_NUMBERS } from "../helpers.js";
import { stressSum } from "../search/sum-problem.js";

const TOTAL = `${READ_NUMBERS} const total = numbers.reduce((a, b) => a + b, 0);`;

test("near misses lead to a value that chance would not, in the same round whatever --jobs is", async () => {
  const source = `${TOTAL} console.log(numbers.length === 2 && total === 7919 * 7919 ? 0 : total);`;
  const [single, three] = await Promise.all(
    [1, 3].map((jobs) => stressSum(source, { jobs, rounds: 20_000, maxSize: 8 })),
  );
  expect(single.found).toMatchObject({ expected: `${7919 * 7919}\n` });
  expect([three.rounds, three.found.originalBytes]).toEqual([single.rounds, single.found.originalBytes]);
});

test("a bug that needs the maximum size is found among the first large inputs", async () => {
  const format =
    'import { format, int } from "tsjudge"; export default format().line({ N: int(1, 9000) }).row("A", "N", int(1, 9))';
  const source = `${TOTAL} console.log(total % 81000);`;
  const { found } = await stressSum(source, { rounds: 500, shrinkTimeMs: 1 }, { "problems/sum/format.ts": format });
  expect(found).toMatchObject({
    designed: true,
    expected: "81000\n",
    recipe: expect.stringContaining("N = 9,000; A: all equal"),
  });
});

test("a precision bug in one number shrinks to 2⁵³ + 1", async () => {
  const read = 'const text = require("fs").readFileSync(0, "utf8");';
  const { found } = await stressSum(
    `${read} console.log(String(BigInt(Number(text))));`,
    {},
    {
      "problems/sum/format.ts":
        'import { format, bigint } from "tsjudge"; export default format().line({ N: bigint(1n, 10n ** 18n) })',
      "solutions/sum/reference.js": `${read} console.log(text.trim());`,
      ...Object.fromEntries(
        ["samples/1.in", "samples/1.ans", "tests/2.in", "tests/2.ans"].map((name) => [`problems/sum/${name}`, "1\n"]),
      ),
    },
  );
  expect(found).toMatchObject({ input: "9007199254740993\n", shrinking: "complete" });
});

test("without guidance, the rounds are drawn blindly", async () => {
  const source = `${TOTAL} console.log(numbers[0] === 7919 ? 0 : total);`;
  const [guided, blind] = await Promise.all(
    [true, false].map((guide) => stressSum(source, { guide, rounds: 3000, maxSize: 8 })),
  );
  expect([guided.found?.input, blind.found, blind.rounds]).toEqual(["1\n7919\n", null, 3000]);
});
