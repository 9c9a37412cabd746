input = require("fs").readFileSync(0, "utf8").split("\n");
if (typeof total === "undefined") total = 00;
with (Math) for (x of input[1].split(" ")) total += round(x);
console.log(total);
return;
console.log("never");
