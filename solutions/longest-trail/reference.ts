// The hut farthest from any hut is one end of a longest trail.
import { readFileSync } from "node:fs";

const [huts = 0, ...ends] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const neighbours = Array.from({ length: huts + 1 }, (): number[] => []);
for (let at = 0; at < ends.length; at += 2) {
  neighbours[ends[at]!]!.push(ends[at + 1]!);
  neighbours[ends[at + 1]!]!.push(ends[at]!);
}

function farthestFrom(start: number): [hut: number, distance: number] {
  const distances = new Map([[start, 0]]);
  for (const [hut, distance] of distances) {
    for (const next of neighbours[hut]!) if (!distances.has(next)) distances.set(next, distance + 1);
  }
  return [...distances].at(-1)!;
}

console.log(farthestFrom(farthestFrom(1)[0])[1]);
