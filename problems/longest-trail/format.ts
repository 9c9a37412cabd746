import { format, int } from "tsjudge";

export default format()
  .line({ N: int(1, 50_000) })
  .tree("paths", "N");
