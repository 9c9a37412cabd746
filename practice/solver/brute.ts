// Tries every pair of days.
import { readFileSync } from "node:fs";

const [, ...prices] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

const gains = prices.flatMap((bought, day) => prices.slice(day + 1).map((sold) => sold - bought));
console.log(gains.length > 0 ? Math.max(...gains) : 0);
