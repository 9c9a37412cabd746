const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });
const lines = [];
rl.on("line", (line) => lines.push(line)).on("close", () => {
  console.log(lines[1].split(" ").map(Number).reduce((a, b) => a + b, 0));
  process.exit();
  console.log("never");
});
