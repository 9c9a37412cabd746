// Looks each gift's complement up among the gifts before it.
import { readFileSync } from "node:fs";

const [, voucher = 0, ...prices] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

const places = new Map<number, number>();
let pair = "-1";
for (const [at, price] of prices.entries()) {
  if (places.has(voucher - price)) pair = `${places.get(voucher - price)} ${at + 1}`;
  places.set(price, at + 1);
}
console.log(pair);
