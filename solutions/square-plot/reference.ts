// The largest square that ends in a cell is one more than the least of those above, to the left and between them.
import { readFileSync } from "node:fs";

const field = readFileSync(0, "utf8").trim().split("\n").slice(1);

let best = 0;
let above: number[] = [];
for (const row of field) {
  const sides: number[] = [];
  for (let column = 0; column < row.length; column++) {
    const least = Math.min(above[column] ?? 0, sides[column - 1] ?? 0, above[column - 1] ?? 0);
    sides.push(row[column] === "." ? least + 1 : 0);
  }
  best = Math.max(best, ...sides);
  above = sides;
}
console.log(best);
