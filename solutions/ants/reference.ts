// For the times, turning round is the same as passing through. The order on the rod never changes, so with k ants
// walking left, the k leftmost fall at 0 and the rest at L.
import { readFileSync } from "node:fs";

const [, length = 0, ...ants] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

let leftward = 0;
let longestLeft = 0;
let longestRight = 0;
for (const ant of ants) {
  if (ant < 0) {
    leftward++;
    longestLeft = Math.max(longestLeft, -ant);
  } else longestRight = Math.max(longestRight, length - ant);
}

const positions = ants.map(Math.abs);
const last = Int32Array.from(positions).sort()[longestLeft > longestRight ? leftward - 1 : leftward]!;
console.log(`${positions.indexOf(last) + 1} ${Math.max(longestLeft, longestRight)}`);
