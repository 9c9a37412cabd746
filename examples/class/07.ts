import { createInterface } from "node:readline";

let isFirst = true;
createInterface({ input: process.stdin }).on("line", (line) => {
  const [h = 1, , n = 1] = line.split(" ").map(Number);
  if (!isFirst) console.log(100 * (((n - 1) % h) + 1) + Math.ceil(n / h) +);
  isFirst = false;
});
