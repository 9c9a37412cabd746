// @expect TLE
// Adds up every run.
import { readFileSync } from "node:fs";

const lines = readFileSync(0, "utf8").trim().split("\n").slice(1);
const ledgers = lines.filter((_, at) => at % 2 === 1).map((line) => line.split(" ").map(Number));

for (const days of ledgers) {
  let runs = 0;
  for (let first = 0; first < days.length; first++) {
    let total = 0;
    for (let last = first; last < days.length; last++) {
      total += days[last]!;
      if (total === 0) runs++;
    }
  }
  console.log(runs);
}
