const file = process.platform === "linux" ? "/dev/stdin" : "./input.txt";
console.log("%d", require("fs").readFileSync(file, "utf8").split("\n")[1].split(" ").map(Number).reduce((a, b) => a + b, 0));
