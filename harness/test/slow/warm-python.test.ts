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
  withEngines,
} from "../search/hosted-or-real.js";

const withPure = (work) => withEngines(programNamed("pure.py"), work);
const withFiles = (work) => withEngines(programNamed("files.py"), work);

describe.skipIf(process.platform === "win32" || lacks("python3"))("Python", () => {
  test("reads, writes and ends as in a real process, with streams in memory", () =>
    withPure(async (newEngine) => {
      const jobs = [
        ...jobsFor("input lines buffer mixed-reads exit", INPUTS),
        ...jobsFor("input", [""]),
        ...jobsFor("long-text describes exit-message raises finalizer"),
      ];
      expect(await expectToStayWarm(newEngine(), jobs)).toContain("count? 2 -3\n");
    }));

  test("reads, writes and ends as in a real process, with files", () =>
    withFiles(async (newEngine) => {
      const jobs = [
        ...jobsFor("open os.read", INPUTS),
        ...jobsFor("input dev-stdin mmap fileinput unclosed unclosed-and-print two-routes"),
        ...jobsFor("fast-output rewrapped atexit _exit builtins module flood"),
      ];
      const results = await expectToStayWarm(newEngine(), jobs);
      expect(results.filter((result) => /^[A-Z]+$/.test(result))).toEqual(["OLE"]);
    }));

  test("recurses exactly as deep, and keeps nothing from one run to the next", () =>
    withPure(async (newEngine) => {
      const results = await expectToStayWarm(newEngine(), jobsFor("depth thread cache settings streams seeded"));
      expect(results[0]).toMatch(/^1000 99\d\n3000 299\d\n$/);
    }));

  test("is held to its limits", () => withPure((newEngine) => expectLimitsToHold(newEngine(), "input")));

  test.skipIf(process.platform !== "linux")("is confined", () =>
    withFiles((newEngine, problem) => expectConfinement(newEngine, problem, "RE")),
  );

  test.each([
    ["patches", "it changes math"],
    ["private", "it changes heapq"],
    ["environment", "it uses os.putenv"],
    ["daemon", "it leaves a thread running"],
    ["signal", "it uses signal"],
  ])("moves to real processes for the habit %s", (habit, reason) =>
    withFiles((newEngine) => expectToMove(newEngine(), jobsFor(habit), reason)),
  );

  test("moves to real processes if it could tell the age of its process", () =>
    withEngines(fileWith("a.py", "import time\nprint(time.process_time() < 10)"), (newEngine) =>
      expectToMove(newEngine(), [{ input: "" }], "it uses process_time"),
    ));
});
