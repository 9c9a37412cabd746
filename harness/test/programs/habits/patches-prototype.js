const before = Array.prototype.sum ? 1 : 0;
Array.prototype.sum = function () { return this.reduce((a, b) => a + Number(b), before); };
console.log(require("fs").readFileSync(0, "utf8").split("\n")[1].split(" ").sum());
