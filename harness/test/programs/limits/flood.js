// @expect OLE
const line = "6".repeat(1e5);
for (;;) require("fs").writeSync(1, line);
