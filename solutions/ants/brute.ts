// @expect TLE
// Moves every ant from one meeting or fall to the next. Lengths are doubled, as ants can meet on half positions.
import { readFileSync } from "node:fs";

const [, length = 0, ...ants] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

let rod = ants.map((ant, index) => ({ place: index + 1, at: 2 * Math.abs(ant), way: Math.sign(ant) }));
rod.sort((a, b) => a.at - b.at);

let time = 0;
let last = 0;
while (rod.length > 0) {
  let step = Number.POSITIVE_INFINITY;
  for (const [index, ant] of rod.entries()) {
    const next = rod[index + 1];
    step = Math.min(step, ant.way < 0 ? ant.at : 2 * length - ant.at);
    if (next && ant.way > next.way) step = Math.min(step, (next.at - ant.at) / 2);
  }
  time += step;
  for (const ant of rod) ant.at += ant.way * step;
  for (const [index, ant] of rod.entries()) {
    const next = rod[index + 1];
    if (next?.at === ant.at) [ant.way, next.way] = [next.way, ant.way];
    if (ant.at === 0 || ant.at === 2 * length) last = ant.place;
  }
  rod = rod.filter((ant) => ant.at > 0 && ant.at < 2 * length);
}
console.log(`${last} ${time / 2}`);
