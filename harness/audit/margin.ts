import { formatDuration } from "../support/units.js";
import type { TimeMargin } from "./types.js";

/** Right solutions need this much room, for slower machines and other styles. */
const ROOM_FOR_ACCEPTED = 2;
/** A slow solution should miss by this much, or a quicker machine would pass it. */
export const ROOM_FOR_TOO_SLOW = 1.5;
const ROUND_LIMITS = [
  100, 200, 250, 500, 750, 1000, 1500, 2000, 2500, 3000, 4000, 5000, 6000, 8000, 10_000, 15_000, 20_000, 30_000, 60_000,
];

export function adviseOnLimit(measured: Omit<TimeMargin, "suggestedMs" | "reasoning">): TimeMargin {
  const { limitMs, slowestAccepted, fastestTooSlow } = measured;
  if (!slowestAccepted) return { ...measured, reasoning: "No accepted solution was timed." };
  const low = ROOM_FOR_ACCEPTED * slowestAccepted.ms;
  const high = fastestTooSlow ? fastestTooSlow.ms / ROOM_FOR_TOO_SLOW : Number.POSITIVE_INFINITY;
  const floor = `A limit should be at least ${formatDuration(low)}, twice the slowest accepted run`;
  const range = fastestTooSlow
    ? `${floor}, and at most ${formatDuration(high)}, two thirds of the fastest too-slow one.`
    : `${floor}. No too-slow solution was timed, so nothing bounds it from above.`;
  if (limitMs >= low && limitMs <= high) return { ...measured, suggestedMs: limitMs, reasoning: range };
  // A solution that was stopped may be far slower than was seen.
  const ceiling = fastestTooSlow?.atLeast && limitMs < low ? Number.POSITIVE_INFINITY : high;
  const fitting = ROUND_LIMITS.filter((limit) => limit >= low && limit <= ceiling);
  const suggestedMs = limitMs < low ? fitting[0] : fitting.at(-1);
  return {
    ...measured,
    suggestedMs,
    reasoning: suggestedMs ? range : `${range} No limit does both: the tests need larger or more hostile inputs.`,
  };
}
