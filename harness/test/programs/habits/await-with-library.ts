import { add } from "./_lib/add.js";
import { twice } from "@lib/twice";
let text = "";
for await (const chunk of process.stdin) text += chunk;
require("assert")(twice(1) === 2);
console.log(add(text.split("\n")[1]));
