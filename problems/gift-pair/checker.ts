import { checker, wrong } from "tsjudge";
import format from "./format.js";

export default checker(format, ({ input: { N, S, prices }, output, answer }) => {
  if (output.peek() === "-1") {
    output.word();
    if (answer.word() !== "-1") wrong("there is a pair");
    return;
  }
  const first = output.int(1, N, "the first place");
  const second = output.int(1, N, "the second place");
  if (first === second) wrong(`gift ${first} is chosen twice`);
  const total = prices[first - 1]! + prices[second - 1]!;
  if (total !== S) wrong(`the prices add up to ${total}, not ${S}`);
});
