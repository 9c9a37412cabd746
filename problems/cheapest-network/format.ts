import { bigint, format, int } from "tsjudge";

export default format()
  .line({ N: int(1, 20_000), M: int(0, 30_000) })
  .graph("offers", "N", "M", { connected: true, weight: bigint(1n, 10n ** 15n) });
