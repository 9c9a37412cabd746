import { readFileSync } from "node:fs";

// One query on each line.
const queries = readFileSync(0, "utf8").trim().split("\n").slice(1);

const answers: number[] = [];
for (const query of queries) {
  const [h = 0, , n = 0] = query.split(" ").map(Number);
  let y = n % h;
  let x = Math.floor(n / h) + 1;
  // The top floor.
  if (y === 0) {
    y += 1;
    x -= 1;
  }
  answers.push(y * 100 + x);
}
console.log(answers.join("\n"));
