// The `tsjudge` command. It runs the bundled CLI with V8's compiled code from the build, which halves a short command.

import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";

const filename = path.join(__dirname, "main.cjs");
const codeFile = path.join(__dirname, "main.code");
// Another version of Node rejects it, and compiles as usual.
const cachedData = fs.existsSync(codeFile) ? fs.readFileSync(codeFile) : undefined;
const script = new vm.Script(fs.readFileSync(filename, "latin1"), { filename, cachedData });
if (process.env.TSJUDGE_RECORD_CODE) process.on("exit", () => fs.writeFileSync(codeFile, script.createCachedData()));
script.runInThisContext()(require, filename, __dirname);
