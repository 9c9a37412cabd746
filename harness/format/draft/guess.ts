// What the drafts of lines and of functions share.

import { groupDigits } from "../../support/text.js";

/** A value cannot be guessed at. The message says what it is. */
export class CannotDraft extends Error {}

const LETTER_CLASSES = [
  [/[a-z]/g, "a-z"],
  [/[A-Z]/g, "A-Z"],
  [/\d/g, "0-9"],
] as const;

export const describeRange = (min: number | bigint, max: number | bigint): string =>
  min === max ? groupDigits(min) : `${groupDigits(min)} to ${groupDigits(max)}`;

/** A few different letters are likely to be all that there are, as in "01" or "UDLR". For lower-case ones that takes more text. */
export function alphabetOf(strings: string[]): string {
  let letters = [...new Set(strings.join("").replace(/[^ -\ud7ff]/g, ""))].sort().join("");
  const fewestLowerCase = strings.join("").length >= 12 ? 4 : 1;
  const ranges = LETTER_CLASSES.flatMap(([pattern, range]) => {
    const count = letters.match(pattern)?.length ?? 0;
    if (count < (range === "a-z" ? fewestLowerCase : range === "0-9" ? 3 : 8)) return [];
    letters = letters.replace(pattern, "");
    return range;
  });
  // A dash goes first, where it cannot be taken for a range.
  return `${letters.includes("-") ? "-" : ""}${ranges.join("")}${letters.replace("-", "")}` || "a-z";
}
