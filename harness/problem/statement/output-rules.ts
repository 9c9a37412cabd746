// What a statement's words say of how an output is judged.

export interface OutputRules {
  /** As in problem.json. */
  compare?: string;
  /** Several outputs are right, so only a checker could tell a wrong one. */
  anyAnswer: boolean;
  interactive: boolean;
}

const ANY_ANSWER = new RegExp(
  [
    String.raw`\b(return|print|output) (any(?! order)|either)\b`,
    String.raw`\bany (one )?of (them|these|the (valid|possible) \w+)\b[^.\n]{0,30}(accepted|correct)`,
    String.raw`\bany (such |valid |possible |correct )*(answer|solution|one|result)s? (is|are|will be|would be|can be)[^.\n]{0,20}(accept|correct|valid)`,
    String.raw`\b(multiple|several|more than one|many) (\w+ ){0,2}(answers?|solutions?)\b[^.\n]{0,60}\bany\b`,
    String.raw`\b(is|are|be) also (a |an )?(accept|valid (answer|output|solution)|correct)|also be accepted|another accepted answer`,

    "아무\\s?(거나|것이나)|스페셜 저지",
    "(どれ|いずれ|どの.{1,8})を(出力|答え)",
  ].join("|"),
  "i",
);
const ANY_ORDER = /\b(in any order|any order is|order (of [^.\n]{1,60})?(does not|doesn't) matter)/i;
const ANY_CASE =
  /\bin any (letter )?case\b[^,]|\bcase[- ]insensitive\b[^.\n]{0,30}\b(judge|output)|\b(judge|output)\b[^.\n]{0,30}\bcase[- ]insensitive|upper or lower ?case/i;
const IS_RANDOM = /\b(uniformly|equally likely|equal probability|same probability)\b/i;
const IS_RESULT = /\b(return|answer|output|result)/i;
/** Lists that stand for sets, in which order means nothing either. */
const SETS = /\b(subsets|combinations|triplets|quadruplets|group the|distinct integers in)\b/i;
const ERROR = /(?:error|within|오차|誤差)(?:[^\n]|(?<= )\n){0,80}?(?:10\s*\^?\s*\{?\s*[-−]\s*|1e-)(\d{1,2})/i;

function comparisonIn(text: string, isFunction: boolean): string | undefined {
  const digits = ERROR.exec(text)?.[1];
  if (digits) return `float:1e-${Number(digits)}`;
  if (!isFunction && ANY_CASE.test(text)) return "yesno";
  const isUnordered =
    isFunction &&
    ANY_ORDER.test(text) &&
    text.split(/\.\s|\n/).some((sentence) => ANY_ORDER.test(sentence) && IS_RESULT.test(sentence));
  // Where all of something is asked for and no order is named, LeetCode takes any.
  const asksForAll =
    isFunction &&
    /\b(return (all\b|a 2D list of)|find all (the )?(unique|words|possible))/i.test(text) &&
    !/\b(order|sort)/i.test(text);
  if (isUnordered || asksForAll) return SETS.test(text) ? "unordered:deep" : "unordered";
  return undefined;
}

/** `output` is the section on the output. Elsewhere, "in any order" is about the input or the story. */
export function readOutputRules(text: string, output: string, isFunction: boolean): OutputRules {
  const compare = comparisonIn(text, isFunction);
  const rest = compare ? text.replace(/^.*(within|error|any order).*$/gm, "") : text;
  const interactive = !isFunction && /this (is an|problem is) interactive|インタラクティブ|인터랙티브/i.test(text);
  return {
    compare,
    anyAnswer: ANY_ANSWER.test(rest) || (isFunction ? IS_RANDOM.test(rest) : ANY_ORDER.test(output)),
    interactive,
  };
}
