import { format, int, signed } from "tsjudge";

export default format()
  .line({ N: int(1, 100_000), L: int(2, 1e9) })
  .lines("ants", "N", ({ L }) => signed(int(1, L - 1)), { distinctBy: Math.abs })
  .require("one ant falls last", ({ ants, L }) => {
    const walks = ants.map((ant) => (ant < 0 ? -ant : L - ant));
    const longest = walks.reduce((a, b) => Math.max(a, b));
    return walks.indexOf(longest) === walks.lastIndexOf(longest);
  });
