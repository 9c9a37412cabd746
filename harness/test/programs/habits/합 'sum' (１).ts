// 합
const 줄: string[] = require("fs").readFileSync(0, "utf8").split("\n");
console.log(줄[1].split(" ").map(Number).reduce((a, b) => a + b, 0));
