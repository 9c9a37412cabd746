function roomFor(height, guest) {
  let room = 1;
  while (guest > height) {
    guest -= height;
    room++;
  }
  return 100 * guest + room;
}

const rows = require("node:fs").readFileSync(0, "utf8").split("\n");
const count = Math.min(Number(rows[0]), 100);
for (let i = 1; i <= count; i++) {
  const parts = rows[i].split(" ");
  console.log(roomFor(+parts[0], +parts[2]));
}
