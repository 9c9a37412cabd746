import { format, int } from "tsjudge";

export default format()
  .line({ X: int(1, 99) })
  .withoutDefaultCases()
  .case("largest", { values: "max" });
