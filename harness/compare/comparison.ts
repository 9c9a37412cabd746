import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/suggest.js";

/** How two tokens that are not the same bytes may still match. */
export interface TokenRules {
  ignoreCase?: boolean;
  /** White space must be the same, byte for byte. */
  exactSpace?: boolean;
  /** Line breaks must fall in the same places. */
  keepLines?: boolean;
  absolute?: number;
  relative?: number;
  /** Two integers get no tolerance once a double could not tell them apart. */
  exactLongIntegers?: boolean;
}

export type Comparison = { mode: "lines" } | { mode: "exact" } | ({ mode: "tokens" } & TokenRules);

/** Reads `lines`, `tokens`, `exact` or `float:1e-6`. `what` names the setting in an error. */
export function parseComparison(text: string, what: string): Comparison {
  const name = text.trim().toLowerCase();
  if (name === "lines" || name === "exact" || name === "tokens") return { mode: name };
  const tolerance = Number(/^float\s*:\s*(\S+)$/.exec(name)?.[1]);
  if (tolerance >= 0 && tolerance < Number.POSITIVE_INFINITY) {
    return { mode: "tokens", absolute: tolerance, relative: tolerance, exactLongIntegers: true };
  }
  const hint = didYouMean(name, ["lines", "tokens", "exact"]);
  throw new InputError(`${what} is "${text}". Use lines, tokens, exact or float:1e-6 (with your tolerance).${hint}`);
}
