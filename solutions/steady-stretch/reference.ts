// Two queues hold the positions that can still become the window's highest and its lowest.
export function steadyStretch(readings: number[], slack: number): number[] {
  const highs: number[] = [];
  const lows: number[] = [];
  let [firstHigh, firstLow, start] = [0, 0, 0];
  let best = [0, 0];
  for (const [end, reading] of readings.entries()) {
    while (highs.length > firstHigh && readings[highs.at(-1)!]! <= reading) highs.pop();
    while (lows.length > firstLow && readings[lows.at(-1)!]! >= reading) lows.pop();
    highs.push(end);
    lows.push(end);
    while (readings[highs[firstHigh]!]! - readings[lows[firstLow]!]! > slack) {
      if (highs[firstHigh] === start) firstHigh++;
      if (lows[firstLow] === start) firstLow++;
      start++;
    }
    if (end - start > best[1]! - best[0]!) best = [start, end];
  }
  return best;
}
