// @expect WA
// Joins the two deepest branches of hut 1, but the longest trail need not pass it.
import { readFileSync } from "node:fs";

const [huts = 0, ...ends] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const neighbours = Array.from({ length: huts + 1 }, (): number[] => []);
for (let at = 0; at < ends.length; at += 2) {
  neighbours[ends[at]!]!.push(ends[at + 1]!);
  neighbours[ends[at + 1]!]!.push(ends[at]!);
}

const depth = (hut: number, from: number): number =>
  neighbours[hut]!.reduce((most, next) => (next === from ? most : Math.max(most, 1 + depth(next, hut))), 0);

const [first = 0, second = 0] = neighbours[1]!.map((next) => 1 + depth(next, 1)).sort((a, b) => b - a);
console.log(first + second);
