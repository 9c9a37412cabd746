import { readFileSync } from "node:fs";

const [, ...numbers] = readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

console.log(numbers.sort().at(-1));
