import { format, int } from "tsjudge";

export default format()
  .line({ n: int(1, 100_000) })
  .row("readings", "n", int(-1e6, 1e6))
  .line({ slack: int(0, 2e6) })
  .asArguments("readings", "slack");
