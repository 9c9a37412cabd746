import { readFileSync } from "node:fs";

const questions = readFileSync(0, "utf8").trim().split("\n").slice(1);

const rooms = questions.map((question) => {
  const [height, , guest] = question.split(" ").map(Number) as [number, number, number];
  const floor = ((guest - 1) % height) + 1;
  const room = Math.floor((guest - 1) / height) + 1;
  return floor * 100 + room +;
});
console.log(rooms.join("\n"));
