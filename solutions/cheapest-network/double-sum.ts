// @expect WA
// Every price fits in a double, but their sum does not.
import { readFileSync } from "node:fs";

const [[towns = 0] = [], ...rows] = readFileSync(0, "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(" ").map(Number));
const offers = rows as [from: number, to: number, price: number][];

const leader = Array.from({ length: towns + 1 }, (_, town) => town);
function find(town: number): number {
  if (leader[town] !== town) leader[town] = find(leader[town]!);
  return leader[town]!;
}

let cost = 0;
for (const [from, to, price] of offers.sort((a, b) => a[2] - b[2])) {
  if (find(from) === find(to)) continue;
  leader[find(from)] = find(to);
  cost += price;
}
console.log(BigInt(cost).toString());
