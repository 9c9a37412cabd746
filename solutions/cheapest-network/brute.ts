// @expect TLE
// Grows the network from town 1, looking through all offers for the cheapest way out each time.
import { readFileSync } from "node:fs";

const [[towns = 0] = [], ...rows] = readFileSync(0, "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(" ").map(Number));
const offers = rows as [from: number, to: number, price: number][];

const joined = new Set([1]);
let cost = 0n;
while (joined.size < towns) {
  const leaving = offers.filter(([from, to]) => joined.has(from) !== joined.has(to));
  const [from, to, price] = leaving.reduce((best, offer) => (offer[2] < best[2] ? offer : best));
  joined.add(from).add(to);
  cost += BigInt(price);
}
console.log(String(cost));
