import { format, int } from "tsjudge";

export default format()
  .line({ H: int(1, 500), W: int(1, 500) })
  .grid("field", "H", "W", ".#")
  .case("one-row", { bounds: { H: 1 }, values: "mixed" })
  .case("one-column", { bounds: { W: 1 }, values: "mixed" });
