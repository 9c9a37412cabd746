import { format, int } from "tsjudge";

export default format()
  .line({ n: int(0, 50_000) })
  .binaryTree("root", "n", int(-1000, 1000))
  .asArguments("root");
