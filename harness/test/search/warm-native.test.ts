import { describe, expect, test } from "vitest";
import { lacks } from "../helpers.js";
import {
  expectConfinement,
  expectLimitsToHold,
  expectToMove,
  expectToStayWarm,
  fileWith,
  INPUTS,
  jobsFor,
  programNamed,
  runAll,
  withEngines,
} from "./hosted-or-real.js";

const isCovered = process.platform === "linux" && process.arch === "x64";
const withHabits = (work) => withEngines(programNamed("habits.c"), work);

describe.skipIf(!isCovered || lacks("gcc"))("C", () => {
  test("reads, writes and ends as in a real process", () =>
    withHabits(async (newEngine) => {
      const habits = `scanf getchar fread read mmap rewind dev-stdin missing-file freopen unbuffered two-routes closes
        stderr error-file null-device exit _exit clock`;
      expect(await expectToStayWarm(newEngine(), jobsFor(habits, [...INPUTS, ""]))).toContain("369000\n");
    }));

  test("keeps nothing from one run to the next", () =>
    withHabits(async (newEngine) => {
      const warm = newEngine();
      const jobs = jobsFor("globals libc-state heap mappings recursion raised-stack refused-memory");
      const results = await expectToStayWarm(warm, jobs);
      expect(results[0]).toBe("7 0 0 0\n");
      // Enough runs for the host to close its pages and open them again.
      const outcomes = await runAll(warm.engine, Array(50).fill(jobs.slice(0, 3)).flat());
      expect(new Set(outcomes.map(({ output }) => output))).toEqual(new Set(results.slice(0, 3)));
    }));

  test("crashes where a real process does, though earlier runs had memory there", () =>
    withHabits(async (newEngine) => {
      const crashes = "null divide assert trap constant past-heap freed past-input writes-input large-frame";
      const results = await expectToStayWarm(newEngine(), jobsFor(`heap mappings raised-stack ${crashes}`));
      expect(new Set(results.slice(3))).toEqual(new Set(["RE"]));
    }));

  test("is held to its limits", () => withHabits((newEngine) => expectLimitsToHold(newEngine(), "scanf")));

  test("is confined", () => withHabits((newEngine, problem) => expectConfinement(newEngine, problem, "0\n")));

  test("moves to real processes, and says why", () =>
    withHabits(async (newEngine) => {
      for (const [habit, reason] of [
        ["writes-file", "it opens a file to write to"],
        ["reads-back", "it uses a file after it has written one"],
        ["signal", "it handles signals, or calls system()"],
        ["fork", "it starts a thread or a process"],
        ["sleep", "it sleeps"],
      ])
        await expectToMove(newEngine(), jobsFor(`scanf ${habit}`), reason);
    }));

  test.each([
    ["its argument", "", "atoi(argv[1])"],
    ["the clock", "struct timespec now; clock_gettime(CLOCK_REALTIME, &now);", "now.tv_nsec"],
    ["its process id", "", "getpid()"],
    ["/dev/urandom", 'int seed; fread(&seed, 4, 1, fopen("/dev/urandom", "r"));', "seed"],
    ["the processor", "", "__builtin_ia32_rdtsc()"],
  ])("a generator that is seeded by %s gives a new input each time", (_, setUp, seed) => {
    const headers = ["stdio", "stdlib", "time", "unistd"].map((name) => `#include <${name}.h>\n`).join("");
    const source = `${headers}int main(int argc, char **argv) { ${setUp} srand(${seed}); printf("%d", rand()); }`;
    return withEngines(fileWith("generator.c", source), async (newEngine) => {
      const outcomes = await runAll(newEngine().engine, jobsFor("1000 2 30 4"));
      expect(outcomes.filter(({ attempt, failure }) => attempt || failure)).toEqual([]);
      expect(new Set(outcomes.map(({ output }) => output)).size).toBe(4);
    });
  });
});

test.skipIf(!isCovered || lacks("g++"))("C++ has its constructors, streams and exceptions as in a real process", () =>
  withEngines(programNamed("habits.cpp"), async (newEngine) => {
    const inputs = [...INPUTS.map((input) => `echo ${input}`), "state", "grows", "exit", "caught"];
    const jobs = [...inputs, "thrown", "dangling", "bad_alloc"].map((input) => ({ input }));
    expect((await expectToStayWarm(newEngine(), jobs)).slice(-3)).toEqual(["RE", "RE", "MLE"]);
  }),
);
