// @expect TLE
// Tries every hut as the start.
import { readFileSync } from "node:fs";

const [huts = 0, ...ends] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const neighbours = Array.from({ length: huts + 1 }, (): number[] => []);
for (let at = 0; at < ends.length; at += 2) {
  neighbours[ends[at]!]!.push(ends[at + 1]!);
  neighbours[ends[at + 1]!]!.push(ends[at]!);
}

const depth = (hut: number, from: number): number =>
  neighbours[hut]!.reduce((most, next) => (next === from ? most : Math.max(most, 1 + depth(next, hut))), 0);

console.log(neighbours.reduce((most, _, hut) => Math.max(most, depth(hut, 0)), 0));
