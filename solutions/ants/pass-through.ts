// @expect WA
// Lets ants pass through each other, which gives the right time but the wrong ant.
import { readFileSync } from "node:fs";

const [, length = 0, ...ants] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

let best = { place: 0, time: 0 };
for (const [index, ant] of ants.entries()) {
  const time = ant < 0 ? -ant : length - ant;
  if (time > best.time) best = { place: index + 1, time };
}
console.log(`${best.place} ${best.time}`);
