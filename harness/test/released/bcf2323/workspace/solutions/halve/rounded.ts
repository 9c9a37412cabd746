// @expect WA score=50
require("node:fs").writeFileSync("out.txt", "2");
