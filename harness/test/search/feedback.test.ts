import vm from "node:vm";
import { describe, expect, test } from "vitest";
import { instrument } from "../../build/script/instrument.js";
import { Probe } from "../../exec/warm/script/probe.js";
import { describeGrowth } from "../../report/slowest-text.js";
import { constantsIn } from "../../search/feedback/constants.js";
import { Corpus } from "../../search/feedback/corpus.js";
import { project } from "../../search/scale/cost.js";
import { Ranking } from "../../search/scale/ranking.js";
import { fitGrowth, sizesUpTo } from "../../search/slowest/growth.js";

/** Runs a script that leaves its result in `out`. */
function traced(source, request, n) {
  const { code, counters } = instrument(source, "round" in request);
  const probe = new Probe(counters.length);
  const context = { _$probe: probe, _$count: probe.counts, n };
  probe.start(request);
  vm.runInNewContext(code, context);
  return { out: context.out, ...probe.finish(request, 0) };
}

describe("an instrumented script", () => {
  test.each([
    "var out = []; for (let i = 0; i < 3; i++) if (i === 1) continue; else out.push(i);",
    "var out = 0; outer: for (;;) for (;;) { if (++out > 2) break outer; continue outer; }",
    "var o = null, out = [o?.a.includes(1), o?.shift().length, o ?? 1 < 2];",
    "var out = ((a) => ({ a }))(1 < 2 === 3 > 2);",
    "var f = function () { 'use strict'; return this; }, out = f() === undefined;",
    "var order = [], out = [(order.push(1), 1) < (order.push(2), 2), order];",
    "var out = 0; switch (2) { case 1: out += 1; case 2: out += 2; default: out += 4 }",
    "var out = 1; if (out) if (!out) out = 2; else out = 3\ndo out++; while (out < 5) out *= 2",
    "class A { #p = [3, 1]; has(o) { return #p in o && this.#p.indexOf(1) } } var out = new A().has(new A());",
    "var out = [...'abc'.split('').reverse(), new Map([[1, 2]]).size, typeof missing === 'undefined'];",
    "function* g() { var a = (yield 1) < (yield 2); return a } var i = g(); i.next(); i.next(1); var out = i.next(2);",
    "var a = { valueOf: () => (5 < 4 ? 0 : 1) }, out = [a < 2, NaN !== NaN, 1n < 2, 'a' <= 'b'];",
  ])("does what it did: %s", (source) => {
    const context = {};
    vm.runInNewContext(source, context);
    for (const request of [{ search: 1, round: 1 }, { mostSteps: 1e6 }])
      expect(JSON.stringify(traced(source, request).out)).toBe(JSON.stringify(context.out));
  });

  test.each([
    ["for (let i = 0; i < n; i++);", 1],
    ["for (let i = 0; i < n; i++) for (let j = 0; j < i; j++);", 2],
    ["const a = Array(n).fill(0); while (a.length) a.shift();", 2],
    ["const a = []; for (let i = 0; i < n; i++) if (!a.includes(i)) a.push(i);", 2],
    ["const a = Array(n).fill(0); for (let i = 0; i < n; i++) a.includes(0);", 1],
    ["let a = []; for (let i = 0; i < n; i++) a = [...a, i];", 2],
  ])("counts the steps of %s", (source, exponent) => {
    const [small, large] = [500, 1000].map((n) => traced(source, { mostSteps: 1e9 }, n).steps);
    expect(Math.log2(large / small)).toBeCloseTo(exponent, 0);
  });
});

test("constants are read from any language", () => {
  expect(constantsIn("int a[1 << 20], m = 1e9+7; x = 10**18; y = 0xFF; z = 100_000n; v2 = 2;").map(Number)).toEqual([
    2 ** 20,
    1e9 + 7,
    1e9,
    1e18,
    255,
    1e5,
  ]);
});

describe("the corpus", () => {
  const keptOf = (rounds) => {
    const corpus = new Corpus([]);
    for (const [input, outcome] of rounds.entries())
      corpus.consider({ trial: { input: String(input), tier: [1, 1] }, outcome });
    return corpus.entries.map(({ input }) => Number(input));
  };
  const common = Array(20).fill({ output: "NO\n" });

  test("keeps a rare answer", () => {
    expect(keptOf([...common, { output: "YES\n" }, ...common])).toEqual([0, 1, 3, 7, 20]);
  });

  test("keeps each nearer miss of a comparison", () => {
    const miss = (n) => ({ output: "NO\n", trace: traced("n === 1000", { search: 1, round: 1 }, n) });
    expect(keptOf([...common, ...[1, 900, 2, 999, 990].map(miss)]).slice(4)).toEqual([20, 21, 23]);
  });
});

test("a cost that is small but grows fast goes to the full size first", () => {
  const [extreme, heavy, growing] = ["extreme", "heavy", "growing"].map((seed) => ({ seed }));
  const ranking = new Ranking({ known: [], extremes: [extreme] }, 1e8, false);
  const costs = new Map([
    [heavy, (size) => [300 * size, 300 * size, 0]],
    [growing, (size) => [size + size ** 2 / 50, size, size ** 2 / 50]],
  ]);
  for (const [design, costAt] of costs) {
    const [small, large] = [1000, 4000].map((size) => ({ size, cost: costAt(size), unfinished: false }));
    ranking.add(design, small, large, project(small, large, 200_000, 0));
  }
  expect([ranking.next(), ranking.next(), ranking.next(), ranking.next()]).toEqual([
    growing,
    extreme,
    heavy,
    undefined,
  ]);
});

test.each([
  ["N²", (size) => ({ cpuMs: 40 + size ** 2 / 1e7 })],
  ["N", (size) => ({ cpuMs: 1 + size / 4000 })],
  ["N log N", (size) => ({ cpuMs: 40, steps: size * Math.log2(size) })],
  ["N√N", (size) => ({ cpuMs: 40 + size / 1000, steps: size ** 1.5 })],
  ["N²", (size) => ({ cpuMs: 40 + size ** 2.7 / 5e10, steps: size ** 2 / 100 })],
  // Work that is not counted, and counted work that is cheaper than its charge.
  ["N²", (size) => ({ cpuMs: 40 + size ** 2 / 1e7, steps: size })],
  ["N", (size) => ({ cpuMs: 40 + size / 1000, steps: size ** 2 })],
])("growth is told as %s", (words, costAt) => {
  const samples = sizesUpTo(200_000).map((size) => ({ size, ...costAt(size) }));
  expect(describeGrowth(fitGrowth(samples))).toContain(`about ${words},`);
});

test("a run that was stopped shows growth that is steeper than the finished ones do", () => {
  const samples = [1, 2, 4, 7, 10, 13, 17, 22, 29].map((size) => ({ size, cpuMs: 30 + size ** 2 / 4 }));
  expect(describeGrowth(fitGrowth([...samples, { size: 39, cpuMs: 2800, stopped: true }]))).toContain("exponentially");
});
