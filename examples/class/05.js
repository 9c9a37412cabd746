const [, ...lines] = require("node:fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
for (const line of lines) {
  const [h, , n] = line.split(" ").map(Number);
  console.log(`${n % h || h}${`0${Math.ceil(n / h)}`}`);
}
