import fs from "fs";
import unused from "not-installed";
if (import.meta.url) console.log(fs.readFileSync(process.stdin.fd, "utf8").split("\n")[1].split(" ").map(Number).reduce((a, b) => a + b, 0));
