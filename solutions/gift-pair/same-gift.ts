// @expect WA
// Lets a gift be its own partner.
import { readFileSync } from "node:fs";

const [, voucher = 0, ...prices] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

const first = prices.findIndex((price) => prices.includes(voucher - price));
console.log(first < 0 ? "-1" : `${first + 1} ${prices.indexOf(voucher - prices[first]!) + 1}`);
