import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SearchSetup } from "../../commands/search/search-setup.js";
import { Random } from "../../format/random.js";
import { examineAll } from "../../search/examiner.js";
import { AnswerKinds } from "../../search/feedback/answers.js";
import { GeneratorStrategy } from "../../search/strategies/from-generator.js";
import { GuidedStrategy } from "../../search/strategies/guided.js";
import { SearchWorker } from "../../search/workers/search-worker.js";
import { eventually, folderWith, isRunning, READ_NUMBERS, SUM } from "../helpers.js";
import { FORMAT, GENERATOR, stressSum, withFormat } from "../search/sum-problem.js";

const TOTAL = `${READ_NUMBERS} const total = numbers.reduce((a, b) => a + b, 0);`;
const DRAWING = { seed: 1, pace: 1, maxSize: 8, constants: ["7919"] };
const IN_WORKER = 'process.argv[1].includes("search-worker")';

/** Runs rounds in batches as a search does, all in this process or all but the first in a worker. */
function runRounds(source, { inWorker, rounds = 3000, files = {}, generates = false }) {
  const cwd = withFormat({ "solutions/sum/a.js": source, "gen.js": GENERATOR, ...files });
  const notices = [];
  return SearchSetup.with("solutions/sum/a.js", { cwd, onNotice: (text) => notices.push(text) }, async (setup) => {
    const { tester, oracles, format } = await setup.build();
    const generator = generates && (await setup.trusted.generator(path.join(cwd, "gen.js")));
    const seen = { notices, byWorker: 0 };
    const { tally, found } = await examineAll({ tester, oracles, signal: setup.options.signal }, async (examiner) => {
      const strategy = generator
        ? new GeneratorStrategy(setup.session, generator, 1)
        : new GuidedStrategy(format, DRAWING, examiner.tally, []);
      const worker =
        inWorker && new SearchWorker(examiner, generator ? { generator, seed: 1 } : { format, settings: DRAWING }, 1);
      await worker?.started;
      for (let from = 0, count = 0; from < rounds && !examiner.isOver(); from += count) {
        count = Math.min(rounds - from, strategy.mostFrom?.(from, 1) ?? 64);
        const digest = from > 0 && worker.isReady && (await worker.screen(from, count, await strategy.learntBy(from)));
        const passed = await (digest
          ? examiner.takeOver(digest)
          : examiner.examine(await strategy.propose(from, count, {})));
        strategy.observe([...(digest?.notable ?? []), ...passed], from, count);
        seen.byWorker += digest?.tally?.coverage.rounds ?? 0;
      }
      if (!examiner.isOver()) seen.corpus = (await strategy.learntBy(rounds - 1)).corpus?.entries;
    });
    const { rounds: compared, largestInputBytes } = tally.coverage;
    const { answers, reached, onlyInput } = tally;
    const failure = found && [found.round, found.input, found.result.verdict];
    return {
      ...seen,
      mode: tester.engine.mode,
      found: failure,
      // As arrays, since a command's result is plain data.
      tally: {
        compared,
        largestInputBytes,
        answers: [...answers].sort(),
        reached: [...reached.features].sort(),
        onlyInput,
      },
    };
  });
}

const bothWays = (source, options) =>
  Promise.all([false, true].map((inWorker) => runRounds(source, { ...options, inWorker })));

describe.skipIf(process.platform !== "linux")("a worker", () => {
  test.concurrent.each([false, true])(
    "counts and learns just what the search itself would (generator: %s)",
    async (generates) => {
      const [own, delegated] = await bothWays(`${TOTAL} console.log(total > 7919 ? total : total + 0);`, { generates });
      expect(delegated.byWorker).toBe(3000 - 64);
      expect([delegated.tally, delegated.corpus]).toEqual([own.tally, own.corpus]);
      expect(own.corpus?.length ?? own.tally.answers.length).toBeGreaterThan(30);
    },
  );

  test.concurrent.each([
    ["WA", "console.log(0)"],
    ["RE", "null.x"],
  ])("hands over the same %s", async (verdict, fault) => {
    const source = `${TOTAL} if (numbers.length > 2 && total === 7919) ${fault}; else console.log(total);`;
    const [own, delegated] = await bothWays(source, { rounds: 30_000 });
    expect(delegated.byWorker).toBeGreaterThan(0);
    expect(delegated.found).toEqual([own.found[0], own.found[1], verdict]);
  });

  test.concurrent("confines the solution, and tells the search that it needs real processes", async () => {
    const secret = path.join(folderWith({ secret: "1" }), "secret");
    const peek = `try { require("fs").readFileSync(${JSON.stringify(secret)}); console.log("read"); } catch {}`;
    // The 65th input of the generator is the worker's first.
    const last = new Random(1, 64).int(1, 2 ** 31 - 1);
    const files = { "gen.js": `console.log(1); console.log(Number(process.argv[2] === "${last}"));` };
    const source = `${TOTAL} if (total === 1) ${peek} console.log(total);`;
    const { found, notices, mode, byWorker } = await runRounds(source, {
      inWorker: true,
      generates: true,
      rounds: 66,
      files,
    });
    expect([found, byWorker, mode]).toEqual([undefined, 2, "real"]);
    expect(notices).toEqual([expect.stringContaining("a.js runs in real processes")]);
  });

  test.concurrent.each([
    ["exits", "process.exit(1)"],
    ["hangs", "for (;;);"],
  ])("leaves its rounds to the search if the format %s in it", async (_, fault) => {
    const files = { "problems/sum/format.ts": `if (${IN_WORKER}) ${fault}; ${FORMAT}` };
    const { byWorker, tally, notices } = await runRounds(SUM, { inWorker: true, rounds: 300, files });
    expect([byWorker, tally.compared, notices]).toEqual([
      0,
      300,
      [expect.stringContaining("A worker process has ended")],
    ]);
  });

  test.concurrent("reports an oracle that fails", async () => {
    const files = { "solutions/sum/reference.js": `${TOTAL} if (numbers.length > 7) null.x; console.log(total);` };
    await expect(runRounds(SUM, { inWorker: true, files })).rejects.toThrow(
      /The oracle, .*reference.js, failed on the input "8/,
    );
  });

  test.concurrent("is started by a search that lasts, and is gone when that is interrupted", async () => {
    const record = path.join(folderWith(), "pid");
    const note = `import fs from "node:fs"; if (${IN_WORKER}) fs.writeFileSync(${JSON.stringify(record)}, String(process.pid));`;
    const stop = new AbortController();
    const searching = stressSum(
      SUM,
      { maxSize: 8, jobs: 1, signal: stop.signal },
      { "problems/sum/format.ts": note + FORMAT },
    );
    const pid = await eventually(() => fs.existsSync(record) && fs.readFileSync(record, "utf8"));
    const launchers = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g);
    stop.abort();
    expect(await searching).toMatchObject({ interrupted: true, found: null });
    expect([pid, ...launchers].filter(isRunning)).toEqual([]);
  });
});

test("an answer that is common by an earlier count changes nothing at a later one", () => {
  const answer = fc
    .array(fc.constantFrom(..."0 -2 17 -1.5 1e3 YES NO a b c d e f g h i j k l".split(" "), ""), { maxLength: 2 })
    .map((lines) => lines.join("\n"));
  let common = 0;
  const property = fc.property(
    fc.array(answer, { minLength: 150, maxLength: 300 }),
    fc.nat(150),
    (answers, copiedAt) => {
      const kinds = new AnswerKinds();
      for (const text of answers.slice(0, copiedAt)) kinds.isRare(text, 1);
      const copy = new AnswerKinds(structuredClone(kinds.seen));
      for (const text of answers.slice(copiedAt)) {
        const [before, isRare] = [structuredClone(kinds.seen), kinds.isRare(text, 1)];
        if (!copy.isCommon(text, 1)) continue;
        common++;
        expect([isRare, kinds.seen]).toEqual([false, before]);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 15 });
  expect(common).toBeGreaterThan(100);
});
