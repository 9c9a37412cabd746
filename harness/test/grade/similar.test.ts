import { expect, test } from "vitest";
import { MAZE_CLASS, PLANTED, STARTER } from "../../bench/maze-class.js";
import { fingerprintsOf, matchedLines } from "../../grade/similar/fingerprints.js";
import { discounted, rankPairs } from "../../grade/similar/pairs.js";
import { Tokeniser } from "../../grade/similar/tokens.js";

const tokeniser = new Tokeniser();
const printsOf = (source, language = "javascript", keepsAll = false) =>
  fingerprintsOf(tokeniser, { source }, language, keepsAll);

async function rank(sources, starter = "") {
  const ids = Object.keys(sources);
  const hashes = [];
  for (const source of Object.values(sources)) hashes.push((await printsOf(source)).hashes);
  const ignored = discounted(hashes, (await printsOf(starter, "javascript", true)).hashes);
  return rankPairs(hashes, ignored).map(({ a, b, similarity }) => ({ ids: [ids[a], ids[b]], similarity }));
}

test("planted copies rank above every honest pair, and names, comments and order count for nothing", async () => {
  const pairs = await rank(MAZE_CLASS);
  expect(
    pairs
      .slice(0, PLANTED.length)
      .map(({ ids }) => ids)
      .sort(),
  ).toEqual(PLANTED.toSorted());
  expect(pairs.filter(({ similarity }) => similarity === 1).map(({ ids }) => ids[1])).toEqual([
    "queue-reordered",
    "arrays-renamed",
  ]);
});

test("starter code is no sign of copying, nor is what most of a class has", async () => {
  const starting = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => [at, `${STARTER}console.log(${at});`]));
  expect([(await rank(starting(2))).length, await rank(starting(2), STARTER), await rank(starting(5))]).toEqual([
    1,
    [],
    [],
  ]);
});

test("only the lines that match are marked", async () => {
  const [whole, part] = [
    await printsOf(`${"if (a) b();\n".repeat(9)}\n\n${STARTER.replace(/.*\n/, "")}`),
    await printsOf(STARTER),
  ];
  const [[first, last], ...others] = matchedLines(whole, new Set(part.hashes)).source;
  expect([first, last >= 15, others]).toEqual([12, true, []]);
});

test.each([
  ["python", "def NAME(a):\n    for x in a:\n        if x > a[0]: print(x + 1, a)\n", "# note\n"],
  ["cpp", "int NAME(int a) { for (int i = 0; i < a; i++) if (i % 2) a += i * 3; return a; }\n", "/* note */\n"],
  [
    "java",
    "class NAME { int f(int a) { for (int i = 0; i < a; i++) if (i > 2) a += i * 3; return a; } }\n",
    "// note\n",
  ],
  [
    "csharp",
    "class NAME { int F(int a) { for (int i = 0; i < a; i++) if (i > 2) a += i * 3; return a; } }\n",
    "// note\n",
  ],
  ["go", "func NAME(a int) int { for i := 0; i < a; i++ { a += i * 3 }; return a }\n", "// note\n"],
  ["rust", "fn NAME(mut a: i32) -> i32 { for i in 0..a { if i > 2 { a += i * 3; } } a }\n", "// note\n"],
])("in %s too, a renamed and reordered copy has the same fingerprints", async (language, source, comment) => {
  const [one, other] = [
    source.replace("NAME", "one"),
    source.replace("NAME", "other").replace(/i \* 3|x \+ 1/, "-(7)"),
  ];
  const sorted = async (text) => (await printsOf(text, language)).hashes.sort();
  const original = await sorted(one + other);
  expect(await sorted(other.replace(/\ba\b/g, "total") + comment + one)).toEqual(original);
  expect(await sorted(one + one)).not.toEqual(original);
});
