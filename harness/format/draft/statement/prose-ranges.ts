// Ranges that are put in words, such as "N is between 1 and 100" and "N은 100 이하의 자연수이다", rewritten as inequalities.

/** The subject of a range that names none. */
export const UNNAMED = "unnamed";

const VALUE = String.raw`(-?\d+(?:\^\{?\d+\}?)?(?: ?\* ?\d+(?:\^\{?\d+\}?)?)?(?: ?[-+] ?\d+)?|(?<![A-Za-z])[A-Za-z]\w*(?: ?[-+] ?\d+)?)`;
const UNIT = "[가-힣]{0,2}? ?";
const phrases = (...sources: string[]): RegExp =>
  new RegExp(sources.map((source) => source.replaceAll("#", VALUE)).join("|"), "i");

const BOTH = phrases("between # and #", "from # to #", String.raw`range \[#, ?#\]`, "#(?:에서|부터) #(?: 사이|까지)");
const BOUNDS: [side: "min" | "max", relation: string, pattern: RegExp][] = [
  [
    "min",
    "≤",
    phrases(`#${UNIT}(?:이상|以上)`, "# ?보다 (?:크거나 같|같거나 크|작지 않)", "at least #", "not? less than #"),
  ],
  ["min", "<", phrases("# ?보다 (?:크|큰)", "(?<!not? )greater than #")],
  [
    "max",
    "≤",
    phrases(
      `#${UNIT}(?:이하|以下)`,
      "# ?보다 (?:작거나 같|같거나 작|크지 않)",
      `#${UNIT}[을를] 넘지`,
      "최대 #",
      "at most #",
      "up to #",
      "(?:not|n't) exceed(?:ing)? #",
      "not? (?:be )?(?:more|greater|larger|longer) than #",
    ),
  ],
  ["max", "<", phrases(`#${UNIT}(?:미만|未満)`, "# ?보다 작", "(?<!not? )less than #")],
];
const SUM = /\b(sum|total)\b|의 합|総和/i;
const LENGTH = /\b(length|characters|letters|long)\b|길이|글자|長さ/i;

function subjectOf(sentence: string, from: number, names: ReadonlySet<string>): string {
  const found = [...sentence.matchAll(/(?<![\w^])[A-Za-z](?:[A-Za-z\d]|_(?=[a-z]{2}))*/g)].filter(([name]) =>
    names.has(name),
  );
  const isSubject = ({ 0: name, index }: RegExpExecArray): boolean =>
    index < from && !/^ ?(개|줄|번|lines|integers|numbers)/.test(sentence.slice(index + name.length));
  const named =
    found.findLast(isSubject) ?? found.find(({ index }) => /(정수|자연수|integer) $/.test(sentence.slice(0, index)));
  const name = /number of nodes/i.test(sentence) ? "Node.length" : (named?.[0] ?? UNNAMED);
  const isElement = named && /^ ?의 (모든 |각 )?원소/.test(sentence.slice(named.index + name.length));
  const measured = `${name}${isElement ? "[i]" : ""}${LENGTH.test(sentence) && !name.includes(".") ? ".length" : ""}`;
  return SUM.test(sentence) ? `Σ ${measured}` : measured;
}

/** Undefined if the sentence, in plain maths, states no range. */
export function rangeInProse(sentence: string, names: ReadonlySet<string>): string | undefined {
  const isValue = (text: string | undefined): text is string =>
    text !== undefined && (/^-?\d/.test(text) || names.has(/^\w+/.exec(text)![0]));
  const sides: { min?: string; max?: string } = {};
  let from = sentence.length;
  const both = BOTH.exec(sentence);
  const [low, high] = both?.slice(1).filter(Boolean) ?? [];
  if (isValue(low) && isValue(high)) [sides.min, sides.max, from] = [`${low} ≤`, `≤ ${high}`, both!.index];
  for (const [side, relation, pattern] of BOUNDS) {
    const found = pattern.exec(sentence);
    const value = found?.slice(1).find(Boolean);
    if (sides[side] || !isValue(value)) continue;
    sides[side] = side === "min" ? `${value} ${relation}` : `${relation} ${value}`;
    from = Math.min(from, found!.index);
  }
  if (!sides.max && !sides.min) return undefined;
  const subject = subjectOf(sentence, from, names);
  if (/절댓값|절대값|absolute value|絶対値/.test(sentence) && sides.max) return `|${subject}| ${sides.max}`;
  if (/음이 아닌|non-?negative|非負/.test(sentence)) sides.min ??= "0 ≤";
  if (/자연수|양의 정수|양수|positive|正の?整数/.test(sentence)) sides.min ??= "1 ≤";
  return `${sides.min ?? ""} ${subject} ${sides.max ?? ""}`.trim();
}
