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

export type Comparison = {
  /** As in testlib: a byte-order mark before the output is skipped, and a form feed or a vertical tab is no white space. */
  isStock?: boolean;
} /** `keepBlanks`: blanks at line ends count, though CR and blank lines at the end still do not. */ & (
  | { mode: "lines"; keepBlanks?: boolean }
  | { mode: "exact" }
  /** The same tokens in any order or, for a function, the same elements. `deep`: those of inner lists too. */
  | { mode: "unordered"; deep?: boolean }
  | ({ mode: "tokens" } & TokenRules)
);

const within = (error: number): Comparison => ({ mode: "tokens", absolute: error + 1e-15, relative: error + 1e-15 });

/** testlib's stock checkers. Answers hold integers in their one form, so comparing those as tokens is the same. */
const STOCK: Record<string, Comparison> = {
  wcmp: { mode: "tokens" },
  ncmp: { mode: "tokens" },
  icmp: { mode: "tokens" },
  hcmp: { mode: "tokens" },
  lcmp: { mode: "tokens", keepLines: true },
  fcmp: { mode: "lines", keepBlanks: true },
  uncmp: { mode: "unordered" },
  yesno: { mode: "tokens", ignoreCase: true },
  nyesno: { mode: "tokens", ignoreCase: true },
  rcmp4: within(1e-4),
  rcmp6: within(1e-6),
  rcmp9: within(1e-9),
};

export function stockComparison(name: string): Comparison | undefined {
  return Object.hasOwn(STOCK, name) ? { ...STOCK[name]!, isStock: true } : undefined;
}

/** Reads `lines`, `tokens`, `exact`, `unordered`, `float:1e-6` or a stock checker's name. `what` names the setting in an error. */
export function parseComparison(text: string, what: string): Comparison {
  const name = text.trim().toLowerCase();
  if (name === "lines" || name === "exact" || name === "tokens") return { mode: name };
  if (/^unordered(\s*:\s*deep)?$/.test(name)) return { mode: "unordered", deep: name.endsWith("deep") };
  const stock = stockComparison(name);
  if (stock) return stock;
  const tolerance = Number(/^float\s*:\s*(\S+)$/.exec(name)?.[1]);
  if (tolerance >= 0 && tolerance < Number.POSITIVE_INFINITY) {
    return { mode: "tokens", absolute: tolerance, relative: tolerance, exactLongIntegers: true };
  }
  const hint = didYouMean(name, ["lines", "tokens", "exact", "unordered", "unordered:deep", ...Object.keys(STOCK)]);
  throw new InputError(
    `${what} is "${text}". Use lines, tokens, exact, unordered or float:1e-6 (with your tolerance).${hint}`,
  );
}

/** The nearest that `parseComparison` reads. Undefined for the default. */
export function describeComparison(comparison: Comparison): string | undefined {
  const stock = Object.keys(STOCK).find((name) => JSON.stringify(stockComparison(name)) === JSON.stringify(comparison));
  if (stock) return stock;
  if (comparison.mode === "unordered") return comparison.deep ? "unordered:deep" : "unordered";
  if (comparison.mode !== "tokens") return comparison.mode === "exact" ? "exact" : undefined;
  const tolerance = comparison.absolute ?? comparison.relative;
  return tolerance === undefined ? (comparison.ignoreCase ? "nyesno" : "tokens") : `float:${tolerance}`;
}
