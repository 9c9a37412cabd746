// Keeps the time as an exact fraction.
import { readFileSync } from "node:fs";

const legs = readFileSync(0, "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(" ").map(Number) as [length: number, speed: number]);

const distance = legs.reduce((sum, [length]) => sum + BigInt(length), 0n);
let [over, under] = [0n, 1n];
for (const [length, speed] of legs) {
  const tenths = BigInt(Math.round(10 * speed));
  [over, under] = [over * tenths + 10n * BigInt(length) * under, under * tenths];
}
console.log(Number((distance * under * 10n ** 12n) / over) / 1e12);
