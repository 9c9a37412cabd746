// @expect WA
// When a reading breaks the stretch, the next starts at that reading, though some before it might have stayed.
export function steadyStretch(readings: number[], slack: number): number[] {
  let [start, low, high] = [0, readings[0]!, readings[0]!];
  let best = [0, 0];
  for (const [end, reading] of readings.entries()) {
    [low, high] = [Math.min(low, reading), Math.max(high, reading)];
    if (high - low > slack) [start, low, high] = [end, reading, reading];
    if (end - start > best[1]! - best[0]!) best = [start, end];
  }
  return best;
}
