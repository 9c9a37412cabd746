// How long a class takes to compare, and how planted copies rank. BENCH_DOLOS names a folder with @dodona/dolos-lib installed.

import { execaSync } from "execa";
import { Random } from "../format/random.js";
import { fingerprintsOf } from "../grade/similar/fingerprints.js";
import { discounted, rankPairs } from "../grade/similar/pairs.js";
import { Tokeniser } from "../grade/similar/tokens.js";
import type { Gradebook } from "../grade/types.js";
import { formatBytes, formatDuration } from "../support/units.js";
import { MAZE_CLASS, PLANTED, STARTER } from "./maze-class.js";
import { folderWith, type Row, tsjudge } from "./measure.js";

const DOLOS = `
import { Dolos } from "@dodona/dolos-lib";
const [starter, ...files] = process.argv.slice(1);
const report = await new Dolos().analyzePaths(files, starter);
const idOf = ({ path }) => /([\\w-]+)\\.js$/.exec(path)[1];
console.log(JSON.stringify(report.allPairs().map(({ leftFile, rightFile, similarity }) => ({ a: idOf(leftFile), b: idOf(rightFile), similarity }))));
`;
const MIXED_LINES = 40;

type Pair = { a: string; b: string; similarity: number };

function rankingRow(work: string, pairs: Pair[]): Row {
  const isPlanted = ({ a, b }: Pair): boolean => PLANTED.some((ids) => ids.includes(a) && ids.includes(b));
  const ranked = pairs.toSorted((x, y) => y.similarity - x.similarity);
  const percent = ({ similarity }: Pair): string => `${Math.round(100 * similarity)}%`;
  const copies = ranked.filter(isPlanted).map((pair) => `${[pair.a, pair.b].sort()[1]} ${percent(pair)}`);
  const honest = ranked.find((pair) => !isPlanted(pair));
  return {
    work,
    measured: `${copies.join(", ")}; nearest honest pair ${honest ? percent(honest) : "under 30%"}`,
    target: "copies first",
    met: ranked.slice(0, PLANTED.length).filter(isPlanted).length === PLANTED.length,
  };
}

/** Each program is one of the class, with a function of its own that is mixed from the others' statements. */
async function timeRow(size: number): Promise<Row> {
  const random = new Random(size);
  const sources = Object.values(MAZE_CLASS);
  const statements = sources.flatMap((source) => source.match(/^[^{}\n]*;$/gm) ?? []);
  const programs = Array.from({ length: size }, (_, at) => {
    const own = Array.from({ length: MIXED_LINES }, () => statements[random.int(0, statements.length - 1)]);
    return `${sources[at % sources.length]}function own() {\n${own.join("\n")}\n}\n`;
  });
  const started = performance.now();
  const tokeniser = new Tokeniser();
  const hashes: number[][] = [];
  for (const program of programs) hashes.push((await fingerprintsOf(tokeniser, { program }, "javascript")).hashes);
  const { length } = rankPairs(hashes, discounted(hashes, []));
  const ms = performance.now() - started;
  const measured = `${formatDuration(ms)}; ${length} pairs kept; the process holds ${formatBytes(process.memoryUsage.rss())}`;
  return { work: `Compare ${size} programs`, measured, ...(size === 300 && { target: "10 s", met: ms < 10_000 }) };
}

export async function benchSimilar(): Promise<Row[]> {
  const files = Object.fromEntries(Object.entries(MAZE_CLASS).map(([id, source]) => [`class/${id}.js`, source]));
  const cwd = folderWith({ ...files, "starter.js": STARTER, "maze/1.in": "2 3\nS#G\n...\n", "maze/1.ans": "4\n" });
  const { similar } = JSON.parse(
    tsjudge(cwd, ["grade", "class", "-p", "maze", "--starter", "starter.js", "--json"]),
  ) as Gradebook;
  const { BENCH_DOLOS } = process.env;
  const paths = ["starter.js", ...Object.keys(files)].map((name) => `${cwd}/${name}`);
  const byDolos =
    BENCH_DOLOS &&
    execaSync(process.execPath, ["--input-type=module", "-e", DOLOS, ...paths], { cwd: BENCH_DOLOS }).stdout;
  return [
    rankingRow("Planted copies", similar),
    ...(byDolos ? [rankingRow("The same by Dolos", JSON.parse(byDolos))] : []),
    await timeRow(300),
    await timeRow(3000),
  ];
}
