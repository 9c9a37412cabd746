const rl = require("readline").createInterface(process.stdin, process.stdout);
rl.question("", () => rl.once("line", (line) => {
  console.log(line.split(" ").map(Number).reduce((a, b) => a + b, 0));
  rl.close();
}));
