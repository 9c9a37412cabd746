// Runs a script under Wine, where Node cannot use the pipes and files that Linux gives it. So this makes new ones.

const { spawn } = require("node:child_process");
const fs = require("node:fs");

const child = spawn(process.execPath, process.argv.slice(2));
child.stdout.pipe(fs.createWriteStream("log"));
child.stderr.pipe(fs.createWriteStream("errors"));
child.on("exit", (status) => {
  process.exitCode = status ?? 1;
});
setInterval(() => fs.existsSync("stop") && child.kill(), 100).unref();
