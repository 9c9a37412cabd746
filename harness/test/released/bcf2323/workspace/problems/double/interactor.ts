import { interactor, wrong } from "tsjudge";
import input from "./format.js";

export default interactor(input, ({ input: { X }, solution }) => {
  solution.send(X);
  if (solution.int() !== 2 * X) wrong("that is not its double");
});
