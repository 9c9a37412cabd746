import { type Judgement, VERDICTS, type Verdict } from "../judge/types.js";
import { InputError } from "../support/errors.js";
import { displayPath, readHead } from "../support/files.js";
import { didYouMean } from "../support/suggest.js";
import { cleanBytes } from "../support/text.js";

const HEAD_BYTES = 8192;
const EXPECTABLE = VERDICTS.filter((verdict) => verdict !== "JE");
const MARKER = /(?:\/\/|\/\*|#|--|;|%|^\s*\*).*?@expect(?:s|ed)?(?![\w-]):?(.*)/;

export interface Expectation {
  /** As the user would write it. */
  text: string;
  /** Any of these. */
  verdicts: Verdict[];
}

/** From a comment such as `// @expect WA` near the top of a solution. AC where there is none. */
export function readExpectation(file: string): Expectation {
  const lines = cleanBytes(readHead(file, HEAD_BYTES)).toString().split("\n");
  const index = lines.findIndex((line) => line.includes("@expect") && MARKER.test(line));
  if (index < 0) return { text: "AC", verdicts: ["AC"] };
  const word = /^\s*(\w*)/.exec(MARKER.exec(lines[index]!)![1]!)![1]!;
  const verdict = EXPECTABLE.find((one) => one === word.toUpperCase());
  if (verdict) return { text: verdict, verdicts: [verdict] };
  const remedy = didYouMean(word, EXPECTABLE) || ` Use one of ${EXPECTABLE.join(", ")}.`;
  throw new InputError(`${displayPath(file)}:${index + 1}: "${word}" after @expect is not a verdict.${remedy}`);
}

/** How the judgement breaks the expectation, if it does. */
export function findBreach(
  expectation: Expectation,
  judgement: Judgement,
): { reason: string; caseName?: string } | undefined {
  if (expectation.verdicts.includes(judgement.verdict)) return undefined;
  const caseName = judgement.cases.find((one) => one.verdict !== "AC")?.name;
  const got =
    judgement.verdict === "AC"
      ? "it passed every case"
      : `got ${judgement.verdict}${caseName ? ` on ${caseName}` : ""}`;
  return { reason: `expected ${expectation.text}, but ${got}`, caseName };
}
