import { grade } from "../../index.js";
import { casesOf, within } from "../helpers.js";

/** Its answer is the last number of the input. */
export const PROBLEM = within("problems/sum", casesOf({ "samples/1": 1, "tests/a": 2 }));
export const printing = (expression) =>
  `const n = +require("fs").readFileSync(0, "utf8").split("\\n")[1];\nconsole.log(${expression});\n`;
export const [RIGHT, HALF, WRONG] = ["n", "1", "0"].map(printing);

export const gradeIn = (cwd, options) =>
  grade("class", { cwd, problems: ["sum"], out: "out", similar: false, ...options });
export const scoresOf = ({ submissions }) => Object.fromEntries(submissions.map(({ id, score }) => [id, score]));
