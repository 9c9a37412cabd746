import { decimal, format, int } from "tsjudge";

export default format()
  .line({ N: int(1, 200) })
  .lines("legs", "N", { length: int(1, 1e6), speed: decimal(0.1, 300, 1) });
