import { interactor, wrong } from "tsjudge";
import format from "./format.js";

export default interactor(format, ({ input: { N, secret }, solution }) => {
  const allowed = N.toString(2).length;
  solution.send(N);
  for (let used = 0; used < allowed; used++) {
    const guess = solution.int(1, N, "the guess");
    if (guess === secret) return solution.send("right");
    solution.send(guess < secret ? "higher" : "lower");
  }
  wrong(`not found in ${allowed} guesses`);
});
