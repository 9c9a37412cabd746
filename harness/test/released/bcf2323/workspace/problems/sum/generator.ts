import { Random } from "tsjudge";

const random = new Random(process.argv[2]);
const count = Number(process.argv[3]);
console.log(`${count}\n${Array.from({ length: count }, () => random.int(0, 999)).join(" ")}`);
