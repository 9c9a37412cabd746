import { InputError } from "../support/errors.js";
import { readHead } from "../support/files.js";
import { decodeText } from "../support/saved-text.js";
import { didYouMean } from "../support/suggest.js";

export const VERDICTS = ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE"] as const;

/** JE is a fault of the problem or the harness, and is never charged to a solution. */
export type Verdict = (typeof VERDICTS)[number];

/** What some of a solution's cases must come to. */
export interface Rule {
  /** The group, or the pattern of cases, that it speaks of. Absent: all cases. */
  group?: string;
  pattern?: { text: string; source: string };
  /** The first failing case's verdict, or AC if there is none, is one of these. */
  first?: Verdict[];
  /** Every case's verdict is one of these. */
  permitted?: Verdict[];
  /** Some case's verdict is one of these. */
  required?: Verdict[];
  score?: [min: number, max: number] | "partial";
  /** Some case's message holds this. */
  message?: string;
}

export interface Expectation {
  /** As a person would write it. */
  text: string;
  rules: Rule[];
}

const HEAD_BYTES = 8192;
const EXPECTABLE = VERDICTS.filter((verdict) => verdict !== "JE");
const MARKER = /(?:\/\/|\/\*|#|--|;|%|^\s*\*).*?@expect(?:s|ed)?(?![\w-]):?(.*)/;

/** A solution that is expected to run out of time or memory must still be right wherever it finishes. */
function verdictRule(first: Verdict[], group?: string): Rule {
  const limited = first.some((verdict) => verdict === "TLE" || verdict === "MLE");
  return { group, first, ...(limited && { permitted: [...new Set<Verdict>(["AC", "TLE", "MLE", ...first])] }) };
}

/** From a comment near the top of a solution, such as `// @expect TLE|MLE small=AC score=40`. AC where there is none. */
export function readExpectation(file: string): Expectation {
  const head = readHead(file, HEAD_BYTES);
  const lines = head.includes("@") ? decodeText(head).split("\n") : [];
  const index = lines.findIndex((line) => line.includes("@expect") && MARKER.test(line));
  if (index < 0) return { text: "AC", rules: [{ first: ["AC"] }] };
  const refuse = (fault: string): never => {
    throw new InputError(`${file}:${index + 1}: ${fault}`);
  };
  const verdictsIn = (text: string): Verdict[] =>
    text.split("|").map((word) => {
      const remedy = didYouMean(word, EXPECTABLE) || ` Use one of ${EXPECTABLE.join(", ")}.`;
      return (
        EXPECTABLE.find((known) => known === word.toUpperCase()) ??
        refuse(`"${word}" after @expect is not a verdict.${remedy}`)
      );
    });

  const written = MARKER.exec(lines[index]!)![1]!
    .replace(/\*\/.*/, "")
    .replace(/\s*([|=])\s*/g, "$1")
    .trim();
  const words = written.split(/[\s,]+/).map((word) => word.replace(/[.:;]$/, ""));
  // Whatever follows the terms is a remark.
  const remarkAt = words.findIndex((word, at) => at > 0 && !word.includes("="));
  const terms = remarkAt < 0 ? words : words.slice(0, remarkAt);
  const rules = terms.map((term): Rule => {
    const [name, value] = term.split("=") as [string, string?];
    if (value === undefined) return verdictRule(verdictsIn(name));
    if (name !== "score") return verdictRule(verdictsIn(value), name);
    const [, min, max = min] =
      /^(\d+(?:\.\d+)?)(?:\.\.(\d+(?:\.\d+)?))?$/.exec(value) ??
      refuse(`"${term}" is not a score. Write score=40 or score=30..50.`);
    return { score: [Number(min), Number(max)] };
  });
  return { text: terms.map((term) => (term.includes("=") ? term : term.toUpperCase())).join(" "), rules };
}

export function firstFailure<T extends { verdict: Verdict }>(results: T[] = []): T | undefined {
  return results.find(({ verdict }) => verdict !== "AC");
}
