process.stdout.write(require("fs").readFileSync("./dev/stdin", { encoding: "utf-8" }).split("\n")[1].split(" ").map(Number).reduce((a, b) => a + b, 0) + "\n");
