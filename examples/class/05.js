const numbers = require("node:fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
let text = "";
for (let at = 1; at < numbers.length; at += 3) {
  const height = numbers[at];
  const guest = numbers[at + 2];
  text += `${((guest - 1) % height) + 1}0${Math.ceil(guest / height)}\n`;
}
process.stdout.write(text);
