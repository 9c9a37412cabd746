import { checker, partial } from "tsjudge";

export default checker(({ output, answer }) => {
  if (output.number() !== answer.number()) partial(0.5);
});
