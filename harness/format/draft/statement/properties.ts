// What a statement says, besides bounds: a word's letters, and whether a list is sorted or has no repeats.

import { type Constraints, isSameList, type Sentence } from "./constraints.js";

const CLASSES: [range: string, words: RegExp][] = [
  ["a-z", /lower[- ]?case|small (latin|english)|소문자|小文字|\ba to z\b/i],
  ["A-Z", /upper[- ]?case|capital|대문자|대소문자|大文字/i],
  ["0-9", /\bdigits\b|숫자로|数字/i],
];
const QUOTED = /(?<=^|[\s(,:])(?:['"‘“`]([ -~])['"’”`])/g;
const MADE_OF =
  /consist|contain|compos|made up|character|letter|\b(is|are) (either )?['"`\d]|이루어|구성|からなる|いずれか/i;

export interface Order {
  sorted?: true;
  distinct?: true;
}

function use(sentences: Sentence[]): boolean {
  for (const sentence of sentences) sentence.isUsed = true;
  return sentences.length > 0;
}

function lettersIn({ written, plain }: Sentence): string {
  const ranges = CLASSES.flatMap(([range, words]) => (words.test(plain) ? range : []));
  if (ranges.length === 0 && /english letters|알파벳/i.test(plain)) ranges.push("a-z", "A-Z");
  const quoted = [...written.matchAll(QUOTED)]
    .map(([, letter]) => letter!)
    .filter((letter) => !/[A-Za-z]/.test(letter) || !written.includes(`\`${letter}\``) || ranges.length === 0);
  const binary = /\b0 (and|or) 1\b|binary string|0과 1|0 또는 1/.test(plain) ? "01" : "";
  const bare = /\bof ([^\w\s]) and ([^\w\s])/.exec(written)?.slice(1).join("") ?? "";
  const others = [
    ...new Set(
      quoted.join("") + bare + binary + (/\bspaces?\b(?!-)/.test(plain) && !/without|no spaces/.test(plain) ? " " : ""),
    ),
  ];
  return [...others.filter((letter) => letter === "-"), ...ranges, ...others.filter((letter) => letter !== "-")].join(
    "",
  );
}

/** The sentences that name the word count first, and then any. An alphabet must have all the letters that are `shown`. */
export function statedAlphabet(
  constraints: Constraints,
  name: string,
  shown: string,
  allowsSpace: boolean,
): string | undefined {
  const fits = (alphabet: string): boolean => new RegExp(`^[${alphabet.replace(/[\\\]^]/g, "\\$&")}]*$`).test(shown);
  for (const sentence of [...constraints.say(MADE_OF, name), ...constraints.say(MADE_OF)]) {
    const alphabet = lettersIn(sentence).replace(" ", allowsSpace ? " " : "");
    if (alphabet && fits(alphabet) && use([sentence])) return alphabet;
  }
  return undefined;
}

const OF_LENGTH =
  /\b(?:length(?: of)?|length is) (\w+)|(\w+)[ -](?:\w+ ){0,2}(?:characters|letters)|길이[가는]? ?(\w+)|長さ ?(\w+)/g;

/** The variable in "S is a string of length N". `fits` says whether the samples agree. */
export function statedLength(
  constraints: Constraints,
  name: string,
  fits: (length: string) => boolean,
): string | undefined {
  return constraints
    .say(/length|characters|letters|길이|長さ/, name)
    .flatMap(({ plain }) => [...plain.matchAll(OF_LENGTH)].map((found) => found.slice(1).find(Boolean)!))
    .find(fits);
}

/** `shown` is what holds in the samples. Nothing is taken that they contradict. */
export function statedOrder(constraints: Constraints, name: string, shown: Order): Order {
  const pairs = constraints.relations.filter(
    ({ left, right }) => isSameList(left, right) && left.kind === "variable" && left.name === name,
  );
  const takes = (relations: string): boolean => {
    const found = pairs.filter(({ relation }) => relations.includes(relation));
    for (const { link } of found) link.isUsed = true;
    return found.length > 0;
  };
  const says = (pattern: RegExp): boolean =>
    use(
      [...constraints.say(pattern, name), ...constraints.storySays(pattern, name)].filter(
        ({ plain }) => !/rotated|not necessarily|may|\bpairs?\b|\(.*,.*\)/.test(plain),
      ),
    );
  const isStrict = shown.sorted && shown.distinct && (takes("<") || says(/strictly increasing/));
  const sorted = shown.sorted && (isStrict || takes("≤") || says(/sorted|non-decreasing|ascending|오름차순|昇順/));
  const distinct =
    shown.distinct &&
    (isStrict || takes("≠") || says(/distinct|unique|permutation|서로 다|중복.{0,8}(없|않)|相異なる|順列/));
  return { ...(sorted && { sorted: true }), ...(distinct && { distinct: true }) };
}
