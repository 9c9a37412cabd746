import { format, int } from "tsjudge";

export default format()
  .line({ N: int(1, 1e9) }, ({ N }) => ({ secret: int(1, N) }))
  .case("first-of-many", { value: { N: 1e9, secret: 1 } })
  .case("last-of-a-full-tree", { value: { N: 1023, secret: 1023 } });
