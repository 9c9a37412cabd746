// @expect TLE
export function steadyStretch(readings: number[], slack: number): number[] {
  let best = [0, 0];
  for (let start = 0; start < readings.length; start++) {
    let [low, high] = [readings[start]!, readings[start]!];
    for (let end = start; end < readings.length; end++) {
      low = Math.min(low, readings[end]!);
      high = Math.max(high, readings[end]!);
      if (high - low <= slack && end - start > best[1]! - best[0]!) best = [start, end];
    }
  }
  return best;
}
