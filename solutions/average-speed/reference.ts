// The whole length over the whole time.
import { readFileSync } from "node:fs";

const legs = readFileSync(0, "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(" ").map(Number) as [length: number, speed: number]);

let distance = 0;
let time = 0;
for (const [length, speed] of legs) {
  distance += length;
  time += length / speed;
}
console.log((distance / time).toFixed(9));
