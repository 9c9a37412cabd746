import { format, int } from "tsjudge";

export default format()
  .line({ N: int(2, 1000), S: int(2, 2000) })
  .row("prices", "N", int(1, 1000));
