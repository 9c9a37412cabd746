import { format, int } from "tsjudge";

export default format()
  .line({ N: int(1, 3000) })
  .row("A", "N", int(-1000, 1000))
  .withoutDefaultCases()
  .group("small", { A: [1, 9] })
  .case("few", { group: "small", size: 3 })
  .case("large", {})
  .case("seeded", { generator: "generator.ts", args: [2] });
