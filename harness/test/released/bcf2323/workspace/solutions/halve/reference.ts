import fs from "node:fs";

fs.writeFileSync("out.txt", `${Number(fs.readFileSync("in.txt", "utf8")) / 2}`);
