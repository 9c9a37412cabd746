import { readFileSync } from "node:fs";

const questions = readFileSync(0, "utf8").trim().split("\n").slice(1);

const rooms: number[] = [];
for (const question of questions) {
  const [height = 0, , guest = 0] = question.split(" ").map(Number);
  let floor = guest % height;
  let room = Math.floor(guest / height) + 1;
  if (floor === 0) {
    floor += 1;
    room -= 1;
  }
  rooms.push(floor * 100 + room);
}
console.log(rooms.join("\n"));
