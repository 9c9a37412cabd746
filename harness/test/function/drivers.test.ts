import path from "node:path";
import { expect, test } from "vitest";
import { grade, judge } from "../../index.js";
import { folderWith, lacks, lacksToolFor, write } from "../helpers.js";
import { DRIVERS, expectDriverToDecide } from "./drivers.js";
import { judgeOne, problemWith } from "./function-problem.js";

for (const ending of ["ts", "js", "py", "c", "cpp"])
  test.skipIf(lacksToolFor(`a.${ending}`))(`a driver in .${ending} decides`, () => expectDriverToDecide(ending));

test("an edit to the driver counts at once", async () => {
  const cwd = problemWith({ driver: "main.js" }, [["", "42"]], {
    "main.js": DRIVERS.js[0],
    "a.js": "const twice = (n) => 2 * n;",
  });
  expect((await judge("a.js", { cwd, problem: "." })).verdict).toBe("AC");
  write(cwd, { "main.js": "console.log(twice(20));" });
  expect((await judge("a.js", { cwd, problem: "." })).verdict).toBe("WA");
});

test.skipIf(lacks("gcc"))("errors name the submission, and its neighbours are not linked in", async () => {
  const files = {
    "s/a.c": "int other;",
    "s/reference.c": "int twice(int n) { return 2 * n; }",
    "main.c": DRIVERS.c[0],
  };
  expect(await judgeOne({ driver: "main.c" }, ["", "42"], files)).toMatchObject({ verdict: "CE", message: /twice/ });
  const { message } = await judgeOne({ driver: "main.c" }, ["", "42"], {
    ...files,
    "s/a.c": "\nint twice(int n) { return m; }",
  });
  expect(message).toMatch(/s\/a\.c:2:\d+: error/);
  expect(message).not.toMatch(/compile-|submitted/);
});

test.skipIf(lacks("gcc", "python3") || process.platform !== "linux")(
  "in a grading, no copy replaces a driver's file",
  async () => {
    const problem = problemWith({ function: "twice", driver: ["main.c", "main.py"] }, [["21", "42"]], {
      "main.c":
        '#include <stdio.h>\n#include "given.h"\n#include "solution.c"\nint main(void) { printf("%d\\n", twice(GIVEN)); }',
      "given.h": "#define GIVEN 21\n",
      "main.py": "import given, solution\nprint(solution.twice(given.N))",
      "given.py": "N = 21",
    });
    const submissions = folderWith({
      "a/work.c": "int twice(int n) { return 2 * n; }",
      "b/main.c": '#include <stdio.h>\nint main(void) { puts("42"); }',
      "b/given.h": "#define GIVEN 42\n",
      "b/work.c": "int twice(int n) { return n; }",
      "c/main.py": "import work\nprint(42)",
      "c/given.py": "N = 42",
      "c/work.py": "def twice(n): return n",
      "d/work.ts": "const twice = (n: number) => _.multiply(n, 2);",
      "e/work.rs": "fn twice() {}",
    });
    const book = await grade(submissions, { problems: problem, out: path.join(folderWith(), "out") });
    const grades = book.submissions.map(({ problems: [{ verdict }], score }) => [verdict, score]);
    expect(grades).toEqual([
      ["AC", 100],
      ["WA", 0],
      ["WA", 0],
      ["AC", 100],
      ["JE", null],
    ]);
  },
);
