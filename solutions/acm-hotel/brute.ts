// @expect TLE
// Walks every guest past all the taken rooms, from the start.
import { readFileSync } from "node:fs";

function takeRoom(taken: boolean[][]): number {
  for (let room = 0; room < taken.length; room++) {
    const column = taken[room]!;
    for (let floor = 0; floor < column.length; floor++) {
      if (column[floor]) continue;
      column[floor] = true;
      return (floor + 1) * 100 + room + 1;
    }
  }
  throw new Error("The hotel is full.");
}

const questions = readFileSync(0, "utf8").trim().split("\n").slice(1);
const rooms = questions.map((question) => {
  const [height, width, guests] = question.split(" ").map(Number) as [number, number, number];
  const taken = Array.from({ length: width }, () => new Array<boolean>(height).fill(false));
  for (let guest = 1; guest < guests; guest++) takeRoom(taken);
  return takeRoom(taken);
});
console.log(rooms.join("\n"));
