const lines = require("fs").readFileSync("/dev/stdin").toString().split("\n");
console.log(lines[1].split(" ").map(Number).reduce((a, b) => a + b, 0));
