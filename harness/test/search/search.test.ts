import { expect, test } from "vitest";
import { SearchSetup } from "../../commands/search/search-setup.js";
import { search } from "../../search/search.js";
import { READ_NUMBERS, SUM, sumWorkspace } from "../helpers.js";

test("a strategy can steer by what it observes", async () => {
  const cwd = sumWorkspace({
    "solutions/sum/reference.js": SUM,
    "solutions/sum/a.js": `${READ_NUMBERS} console.log(numbers[0] === 1024 ? 0 : numbers[0]);`,
  });
  const seen = [];
  // Each input is twice the last output, so the bug can be reached only through `observe`.
  const strategy = {
    propose: async (round) => [{ round, input: `1\n${2 * (seen.at(-1) ?? 1)}\n` }],
    observe: (passed) => seen.push(...passed.map(({ outcome }) => Number(outcome.output))),
  };
  const input = await SearchSetup.with("solutions/sum/a.js", { cwd }, async (setup) => {
    const settings = { ...(await setup.build()), newStrategy: () => strategy, width: 1, rounds: 50 };
    return (await search({ ...settings, signal: setup.options.signal })).found.input;
  });
  expect([input, seen]).toEqual(["1\n1024\n", [2, 4, 8, 16, 32, 64, 128, 256, 512]]);
});
