// Takes the offers from the cheapest up, each if it joins two parts.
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

let cost = 0n;
for (const [from, to, price] of offers.sort((a, b) => a[2] - b[2])) {
  if (find(from) === find(to)) continue;
  leader[find(from)] = find(to);
  cost += BigInt(price);
}
console.log(String(cost));
