console.error("debug \x1b[31m".repeat(20000));
console.log(require("fs").readFileSync(0, "utf8").split("\n")[1].split(" ").map(Number).reduce((a, b) => a + b, 0) + "  \r\n");
