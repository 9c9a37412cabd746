import { readFileSync } from "node:fs";

const [, ...numbers] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

console.log(numbers.reduce((largest, number) => Math.max(largest, number), 0));
