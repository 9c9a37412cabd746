import { format, int } from "../format/api.js";
import { generateInput } from "../format/generate/generate.js";
import { Random } from "../format/random.js";
import { formatDuration } from "../support/units.js";
import { medianMs, type Row, race, times } from "./measure.js";

export function benchFormat(): Row[] {
  const maker = (count: number): (() => string) => {
    const { struct } = format()
      .line({ N: int(1, count) })
      .row("A", "N", int(-1e9, 1e9));
    return () => generateInput(struct, new Random(1), {}).text;
  };
  const text = maker(1e6)();
  const million = race(7, maker(1e6), () => text.split(/\s+/).map(Number));
  const growth = medianMs(3, maker(1e7)) / million.ours;
  return [
    {
      work: "Generate, print and validate 10⁶ integers",
      measured: `${formatDuration(million.ours)}, ${times(million.ratio)} a split and Number`,
      target: "under 10×",
      met: million.ratio < 10,
    },
    { work: "The same for 10⁷", measured: `${times(growth)} as long`, target: "linear", met: growth < 13 },
  ];
}
