import * as readline from "node:readline";
import { stdin as input } from "node:process";
const lines: string[] = [];
for await (const line of readline.createInterface({ input })) lines.push(line);
console.log(lines[1].split(" ").map(Number).reduce((a, b) => a + b, 0));
export {};
