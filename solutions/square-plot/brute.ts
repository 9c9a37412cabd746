// @expect TLE
// Looks at every square.
import { readFileSync } from "node:fs";

const field = readFileSync(0, "utf8").trim().split("\n").slice(1);

let best = 0;
for (const [top, row] of field.entries()) {
  for (let left = 0; left < row.length; left++) {
    for (let side = 1; top + side <= field.length && left + side <= row.length; side++) {
      if (field.slice(top, top + side).some((line) => line.slice(left, left + side).includes("#"))) break;
      best = Math.max(best, side);
    }
  }
}
console.log(best);
