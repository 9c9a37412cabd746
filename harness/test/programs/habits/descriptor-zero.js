const fs = require("fs");
const chunk = Buffer.alloc(5);
let text = "";
for (let length; (length = fs.readSync(0, chunk, 0, 5)) > 0; ) text += chunk.toString("utf8", 0, length);
fs.writeSync(1, text.split("\n")[1].split(" ").map(Number).reduce((a, b) => a + b, 0) + "\n");
