// For each language: a driver that prints twice(21), and submissions that have a main of their own, which prints 42.

import { expect } from "vitest";
import { judgeOne } from "./function-problem.js";

export const DRIVERS = {
  ts: ['import { twice } from "./solution.js"; console.log(twice(21));', "function twice(n: number) { return BODY; }"],
  js: [
    "console.log(twice(21));",
    "const twice = (n) => BODY;\nif (require.main === module) { console.log(42); process.exit(); }",
  ],
  py: [
    "import math\nfrom doubling import twice\nprint(twice(21))",
    'def twice(n): return BODY\nif __name__ == "__main__": print(42); exit()',
  ],
  c: [
    '#include <stdio.h>\nint twice(int);\nint main(void) { printf("%d\\n", twice(21)); }',
    '#include <stdio.h>\nint twice(int n) { return BODY; }\nint main(void) { puts("42"); }',
  ],
  cpp: [
    '#include <cstdio>\nint main() { printf("%d\\n", Solution().twice(21)); }',
    '#include <cstdio>\nstruct Solution { int twice(int n) { return BODY; } };\nint main() { puts("42"); }',
  ],
  java: [
    "public class Main { public static void main(String[] a) { System.out.println(new Solution().twice(21)); } }",
    "package hw;\nclass Solution { int twice(int n) { return BODY; } }\npublic class Main { public static void main(String[] a) { System.out.println(42); } }",
  ],
  go: [
    'package main\nimport "fmt"\nfunc main() { fmt.Println(twice(21)) }',
    'package hw\nimport "fmt"\nfunc twice(n int) int { return BODY }\nfunc main() { fmt.Println(42) }',
  ],
  rs: ['fn main() { println!("{}", twice(21)); }', 'fn twice(n: i32) -> i32 { BODY }\nfn main() { println!("42"); }'],
  kt: ["fun main() = println(twice(21))", "fun twice(n: Int) = BODY\nfun main() = println(42)"],
  cs: [
    "class Program { static void Main() { System.Console.WriteLine(Solution.Twice(21)); } }",
    "class Solution { public static int Twice(int n) { return BODY; } }\nclass Program { static void Main() { System.Console.WriteLine(42); } }",
  ],
};

/** The submission has the driver's own name, and is judged by what the driver prints. */
export async function expectDriverToDecide(ending) {
  const [driver, submission] = DRIVERS[ending];
  const verdictOf = async (body) => {
    const files = { [`handed/Main.${ending}`]: submission.replace("BODY", body), [`Main.${ending}`]: driver };
    const { verdict, message, stderr } = await judgeOne({ driver: `Main.${ending}` }, ["", "42"], files);
    return [verdict, message, stderr].filter(Boolean).join(": ");
  };
  expect(await Promise.all(["2 * n", "n"].map(verdictOf))).toEqual(["AC", expect.stringMatching(/^WA: .*found "21"/)]);
}
