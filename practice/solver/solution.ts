// The most that can be gained by buying on one day and selling on a later one. It may be a loss.
import { readFileSync } from "node:fs";

const [, first = 0, ...later] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

let cheapest = first;
let best = 0;
for (const price of later) {
  best = Math.max(best, price - cheapest);
  cheapest = Math.min(cheapest, price);
}
console.log(best);
