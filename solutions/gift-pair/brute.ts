// Tries every pair, and so often finds another one than the reference does.
import { readFileSync } from "node:fs";

const [, voucher = 0, ...prices] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

const partnerOf = (first: number): number =>
  prices.findIndex((price, second) => second !== first && price + prices[first]! === voucher);
const first = prices.findIndex((_, at) => partnerOf(at) >= 0);
console.log(first < 0 ? "-1" : `${first + 1} ${partnerOf(first) + 1}`);
