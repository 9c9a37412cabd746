import { format, int } from "tsjudge";

export default format()
  .line({ H: int(1, 500), W: int(1, 500) })
  .grid("field", "H", "W", ".#");
