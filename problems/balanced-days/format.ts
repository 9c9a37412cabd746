import { format, int } from "tsjudge";

export default format()
  .line({ T: int(1, 10_000) })
  .repeat("ledgers", "T", (ledger) => ledger.line({ N: int(1, 100_000) }).row("days", "N", int(-1e9, 1e9)), {
    sum: { N: 100_000 },
  })
  .case("all-zero", { bounds: { days: 0 } });
