const LINES_READ = 4;
const LETTERS_READ = 200;
const MOST_WORDS = 12;
/** For each kind of answer and class of size, the 1st, 2nd, 4th and so on are rare, up to this one. */
const LAST_RARE = 8;
const SIZE_CLASSES = 64;
/** Kinds are numbered: 0 to 2 and their negatives, numbers by sign and length, other tokens by length, and the words. */
const FIRST_KIND = { numbers: 6, others: 2 * LETTERS_READ + 8, words: 2 * LETTERS_READ + 48 };
const [MINUS, POINT, ZERO, SPACE] = [..."-.0 "].map((letter) => letter.charCodeAt(0)) as [
  number,
  number,
  number,
  number,
];

/** The answers that a search has had, as plain data. */
export interface SeenAnswers {
  /** The first tokens that were not numbers. */
  words: string[];
  /** By kind and class of size, up to `LAST_RARE`. */
  counts: Map<number, number>;
}

/** Sorts answers into few enough kinds that a rare kind means something: a word such as YES, or a number's sign and size. */
export class AnswerKinds {
  constructor(readonly seen: SeenAnswers = { words: [], counts: new Map() }) {}

  /** The kind of the first token of each of the first lines. */
  of(answer: string): number[] {
    const kinds: number[] = [];
    const length = Math.min(answer.length, LETTERS_READ);
    for (let line = 0, start = 0; line < LINES_READ && start <= length; line++) {
      const feed = answer.indexOf("\n", start);
      const lineEnd = feed < 0 ? length : Math.min(feed, length);
      let end = start;
      while (end < lineEnd && answer.charCodeAt(end) !== SPACE) end++;
      if (lineEnd > start || line === 0)
        kinds.push(kindOfNumber(answer, start, end) ?? this.#kindOfWord(answer.slice(start, end)));
      start = lineEnd + 1;
    }
    return kinds;
  }

  /** Counts an answer, and says whether few like it came before. */
  isRare(answer: string, sizeClass: number): boolean {
    const { counts } = this.seen;
    let isRare = false;
    for (const kind of this.of(answer)) {
      const count = (counts.get(kind * SIZE_CLASSES + sizeClass) ?? 0) + 1;
      if (count <= LAST_RARE) counts.set(kind * SIZE_CLASSES + sizeClass, count);
      isRare ||= count <= LAST_RARE && (count & (count - 1)) === 0;
    }
    return isRare;
  }

  /** Whether `isRare` would find nothing to count, now or at any later time. */
  isCommon(answer: string, sizeClass: number): boolean {
    const { words, counts } = this.seen;
    const known = words.length;
    const kinds = this.of(answer);
    if (words.length > known) words.length = known;
    return kinds.every((kind) => counts.get(kind * SIZE_CLASSES + sizeClass) === LAST_RARE);
  }

  #kindOfWord(token: string): number {
    const { words } = this.seen;
    if (words.length < MOST_WORDS && !words.includes(token)) words.push(token);
    const at = words.indexOf(token);
    return at < 0 ? FIRST_KIND.others + Math.clz32(token.length) : FIRST_KIND.words + at;
  }
}

function kindOfNumber(text: string, start: number, end: number): number | undefined {
  const sign = Number(text.charCodeAt(start) === MINUS);
  const first = text.charCodeAt(start + sign) - ZERO;
  if (start + sign >= end || !(first >= 0 && first <= 9)) return undefined;
  for (let at = start + sign + 1; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code !== POINT && (code < ZERO || code > ZERO + 9)) return undefined;
  }
  return sign + (end - start - sign === 1 && first <= 2 ? 2 * first : FIRST_KIND.numbers + 2 * (end - start));
}

/** The largest magnitude among the numbers at the start of an answer. */
export function largestNumberIn(answer: string): number {
  return Math.max(0, ...(answer.slice(0, 400).match(/\d+/g) ?? []).map((digits) => Math.min(Number(digits), 1e300)));
}
