// @expect RE
console.log(require("fs").readFileSync("./input.txt", "utf8").split("\n")[1].length + 1);
