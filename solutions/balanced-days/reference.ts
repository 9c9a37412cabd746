// A run cancels out when the balance after it is one that was seen before it.
import { readFileSync } from "node:fs";

const lines = readFileSync(0, "utf8").trim().split("\n").slice(1);
const ledgers = lines.filter((_, at) => at % 2 === 1).map((line) => line.split(" ").map(Number));

const counts = ledgers.map((days) => {
  const seen = new Map([[0, 1]]);
  let balance = 0;
  let runs = 0;
  for (const day of days) {
    balance += day;
    const before = seen.get(balance) ?? 0;
    runs += before;
    seen.set(balance, before + 1);
  }
  return runs;
});
console.log(counts.join("\n"));
