const { type } = require("express/lib/response");
const { log } = require("console");
log(require("fs").readFileSync(0, "utf8").split("\n")[1].split(" ").map(Number).reduce((a, b) => a + b, 0));
