// @expect WA
// sort() without a comparator orders numbers as text, which puts 10 before 9.
import { readFileSync } from "node:fs";

const [, length = 0, ...ants] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

const walks = ants.map((ant) => (ant < 0 ? -ant : length - ant));
const time = walks.reduce((a, b) => Math.max(a, b));
const leftward = ants.filter((ant) => ant < 0).length;
const rank = ants[walks.indexOf(time)]! < 0 ? leftward - 1 : leftward;
const last = ants.map(Math.abs).sort()[rank];
console.log(`${ants.findIndex((ant) => Math.abs(ant) === last) + 1} ${time}`);
