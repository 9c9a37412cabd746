// Each guess halves what is left.
import { createInterface } from "node:readline";

let low = 1;
let high = 0;
let guess = 0;
for await (const line of createInterface({ input: process.stdin })) {
  if (line === "right") break;
  if (line === "higher") low = guess + 1;
  else if (line === "lower") high = guess - 1;
  else high = Number(line);
  guess = Math.floor((low + high) / 2);
  console.log(guess);
}
