import { readFileSync } from "node:fs";

const [, ...numbers] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

let largest = -Infinity;
for (const number of numbers) if (number > largest) largest = number;
console.log(largest);
