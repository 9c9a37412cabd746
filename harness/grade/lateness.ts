// How late a submission is, and what that costs.

import { InputError } from "../support/errors.js";
import type { Enrolled, Roster } from "./sheets/roster.js";
import { statusOf, timestampOf } from "./sheets/roster.js";
import type { Student } from "./students.js";

const DAY_MS = 86_400_000;
const POLICY = /^(\d+(?:\.\d+)?) ?(%)?( ?(?:\/|per|a) ?day)?(?:, ?max (\d+(?:\.\d+)?) ?(%)?)?$/i;
/** Moodle's status ends in a span of time, in the teacher's language, only if the work is late. */
const SPAN = /(?:^|\D)(\d{1,3}) ?(\p{L}+)\.?(?: (\d{1,2}) ?\p{L}+)?/u;
const EARLY = /early|früh|avance|antes|일찍|早/i;
const DAYS = /^(days?|tag|jours?|d[ií]as?|giorn|dag|dn[ií]|dzie|gün|päiv|д[не]|일|日|天)/i;
const LESS_THAN_DAYS =
  /^(hour|min|sec|std|stund|sek|heure|hora|seg|or[ae]|uur|uren|godz|tim|saat|час|мин|сек|시간|분|초|時間|小时|分|秒)/i;

export interface LatePolicy {
  /** As the user gave it. */
  text: string;
  isDaily: boolean;
  /** The points that it takes off. */
  penalty: (days: number, maxScore: number) => number;
}

/** A number of days, each of which has begun, or `unknown` where the course says only that it is late. */
export type Lateness = number | "unknown";

export function parseLatePolicy(text: string): LatePolicy {
  const [, amount, isShare, daily, most, isMostShare] = POLICY.exec(text.trim()) ?? [];
  if (!amount)
    throw new InputError(`--late is "${text}". Give a penalty such as 10%/day, 5/day, 20% or "10%/day,max 50%".`);
  const penalty = (days: number, maxScore: number): number => {
    const points = (value: string, inPercent: string | undefined): number =>
      Number(value) * (inPercent ? maxScore / 100 : 1);
    const times = daily ? days : Number(days > 0);
    return Math.min(times * points(amount, isShare), most ? points(most, isMostShare) : maxScore);
  };
  return { text, isDaily: Boolean(daily), penalty };
}

/** A date with no time means the end of that day. */
export function parseDue(text: string): number {
  const dueMs = /^\d{4}-\d\d-\d\d/.test(text)
    ? Date.parse(text.length === 10 ? `${text}T23:59:59` : text.replace(" ", "T"))
    : Number.NaN;
  if (Number.isNaN(dueMs))
    throw new InputError(`--due is "${text}". Give a date and a time, such as "2026-03-02 23:59".`);
  // Work that comes within the minute of the deadline is on time.
  return /\d:\d\d:\d/.test(text) || text.length === 10 ? dueMs : dueMs + 59_999;
}

function fromStatus([, ...parts]: string[]): Lateness {
  // A part with a year is the date of an extension.
  const span = parts.find((part) => !/\d{4}/.test(part) && !EARLY.test(part) && SPAN.test(part));
  if (!span) return 0;
  // As in "overdue by: 3 days", which is the time until today for a draft that was never submitted.
  if (span.includes(":")) return "unknown";
  const [, count, unit = "", rest] = SPAN.exec(span)!;
  if (DAYS.test(unit)) return Number(count) + Number(rest !== undefined);
  return LESS_THAN_DAYS.test(unit) ? 1 : "unknown";
}

/** Undefined where neither the download nor the roster can tell. */
export function latenessOf(
  { late, handedInMs, system }: Student,
  enrolled: [Roster, Enrolled] | undefined,
  dueMs: number | undefined,
): Lateness | undefined {
  const [roster, student] = enrolled ?? [];
  if (roster?.kind === "moodle") return fromStatus(statusOf(roster, student!.row));
  const atMs = handedInMs ?? Date.parse(roster ? timestampOf(roster, student!.row) : "");
  if (dueMs !== undefined && atMs) return Math.max(0, Math.ceil((atMs - dueMs) / DAY_MS));
  return system === "canvas" ? (late ? "unknown" : 0) : undefined;
}
