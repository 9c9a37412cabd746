// @expect WA
// Keeps a guess that was too low in the range, and so never reaches the top.
import { createInterface } from "node:readline";

let low = 1;
let high = 0;
let guess = 0;
for await (const line of createInterface({ input: process.stdin })) {
  if (line === "right") break;
  if (line === "higher") low = guess;
  else if (line === "lower") high = guess - 1;
  else high = Number(line);
  guess = Math.floor((low + high) / 2);
  console.log(guess);
}
