total = require("./_lib/add.js").add(require("fs").readFileSync(0, "utf8").split("\n")[1]);
if (require.main === module) console.log(total);
return;
