import { readFileSync } from "node:fs";

const questions = readFileSync(0, "utf8").trim().split("\n").slice(1);

for (const question of questions) {
  const [height = 0, , guest = 0] = question.split(" ").map(Number);
  console.log((guest % height) * 100 + Math.floor(guest / height) + 1);
}
