import fs = require("fs");
import { never } from "not-installed";
namespace Sums {
  export enum Line { Count, Numbers }
  export class Adder {
    total = this.line.split(" ").map(Number).reduce((a, b) => a + b, 0);
    constructor(private readonly line: string) {}
  }
}
const os = require("os");
export const answer = new Sums.Adder(fs.readFileSync("/dev/stdin", "utf8").split(os.EOL)[Sums.Line.Numbers]).total;
console.log(answer);
