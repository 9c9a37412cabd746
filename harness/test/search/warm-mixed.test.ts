import { expect, test } from "vitest";
import { lacks, sumWorkspace, tsjudgeJson } from "../helpers.js";

const inC = (body) => `#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { ${body} }`;
const FILES = {
  "sum.py": "input()\nprint(sum(map(int, input().split())))",
  "drops-sevens.c": inC(
    'int x, sum = 0; scanf("%d", &x); while (scanf("%d", &x) == 1) sum += x == 777 ? 0 : x; printf("%d\\n", sum);',
  ),
  "gen.py": "import random, sys\nrandom.seed(sys.argv[1])\nprint(2)\nprint(random.randint(700, 799), 1)",
  "gen.c": inC('srand(atoi(argv[1])); printf("2\\n%d 1\\n", rand() % 1000);'),
};
const stress = (words) =>
  tsjudgeJson(sumWorkspace(FILES), `stress ${words} --problem sum --seed 1 --time 100s --no-save`.split(" "));
const cannotRun = process.platform !== "linux" || process.arch !== "x64" || lacks("gcc", "python3");

test.skipIf(cannotRun)("a fault in C is found against JavaScript, with a generator in Python", async () => {
  const result = await stress("drops-sevens.c --against solutions/sum/good.js --gen gen.py --rounds 3000");
  expect(result.exitCode).toBe(1);
  expect(JSON.stringify(result)).toContain("777");
  expect(JSON.stringify(result)).not.toContain("real processes");
});

test.skipIf(cannotRun)("Python passes against JavaScript, with a generator in C", async () => {
  const result = await stress("sum.py --against solutions/sum/good.js --gen gen.c --rounds 300");
  expect(result.exitCode).toBe(0);
  expect(JSON.stringify(result)).not.toContain("real processes");
});
