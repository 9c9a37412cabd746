import { format, int, oneOf } from "tsjudge";

export default format()
  .line({ cap: int(1, 5000), count: int(1, 100_000) })
  .lines("calls", "count", oneOf({ wait: { minutes: int(1, 100) }, ride: { fare: int(1, 1000) } }))
  .asCalls("FareCard", ["cap"], "calls");
