// The layout that an input's section describes in words, as on BOJ and Codeforces, and the names that it gives.

import { variable } from "../statement/formula.js";
import { plainMaths } from "../statement/plain-maths.js";
import { readFormula } from "../statement/read-formula.js";
import { type Block, type Item, value } from "./layout.js";

/** A variable that the text introduces. */
export interface Mention {
  name: string;
  /** It is written with an index, as an element of a list is. */
  isIndexed: boolean;
  /** Something is said to come that many times. */
  isCount: boolean;
  at: number;
}

const SYMBOL = /(?<![\w'"‘“^{[-])([A-Za-z])((?:_\{[^{}]*\}|_\w+|\[\w+\]|[ij\d](?![A-Za-z]))?)(?![\w'"’”]|-[a-z]{2})/g;
const COUNT = String.raw`(?<![\w])(\d?[A-Za-z](?: ?[-+] ?\d)?)`;
const LINES = new RegExp(
  `${COUNT} ?(?:개의? ?)?줄|${COUNT} (?:following |subsequent )?(?:lines|rows)|${COUNT}(?= ?\\+ ?1 ?번째 줄까지)`,
);
const VALUES = new RegExp(
  `${COUNT} ?개의? (?!줄)|(?:정수|수) ${COUNT} ?개|${COUNT} (?:[a-z-]+ ){0,2}(?:integers|numbers|characters|elements)`,
);
const NEW_LINE =
  /(첫|번째|째|다음|마지막) ?줄|개의? ?줄|[A-Z]줄|(first|second|third|fourth|next|last|only|single|following|one) (\S+ ){0,3}lines?\b|lines follow|테스트 ?케이스[는에]|다음으로|이어서|^\s*then\b/i;
const TESTS = /테스트 ?(케이스|데이터)의 (개수|수)|number of test( ?case)?s/i;
const WIDTHS: [RegExp, number][] = [
  [/두 (개의 )?(정수|수|자연수|정점|점)|two (\S+ )?(integers|numbers)/, 2],
  [/세 (개의 )?(정수|수|자연수)|three (\S+ )?(integers|numbers)/, 3],
];

export function mentionsIn(section: string): Mention[] {
  const text = plainMaths(section);
  const mentions = new Map<string, Mention>();
  for (const { 1: name = "", 2: index, index: at } of text.matchAll(SYMBOL)) {
    const after = text.slice(at + 1, at + 30);
    const isWord = !index && (/^[ij]$/.test(name) || (/^[aAI]$/.test(name) && /^ (?!and\b|is\b)[a-z]{2}/.test(after)));
    if (isWord) continue;
    const isCount =
      /^( ?[-+] ?\d)? ?(개|줄|lines|rows|([a-z-]+ ){0,2}(integers|numbers))/.test(after) ||
      (/(개수|크기|수|길이) $/.test(text.slice(Math.max(0, at - 4), at)) &&
        !/(정|연)수 $/.test(text.slice(Math.max(0, at - 4), at)));
    const known = mentions.get(name) ?? { name, isIndexed: false, isCount, at };
    mentions.set(name, { ...known, isIndexed: known.isIndexed || Boolean(index), isCount: known.isCount || isCount });
  }
  return [...mentions.values()];
}

/** Each passage describes one line, or one run of lines. */
function passagesIn(text: string): { text: string; from: number }[] {
  const passages: { text: string; from: number }[] = [];
  for (const { 0: clause, index } of text.matchAll(/[\s\S]+?(?:[.。](?=\s)|\n|,(?= \S*째 줄)|$)/g)) {
    if (NEW_LINE.test(clause) || passages.length === 0) passages.push({ text: clause, from: index });
    else passages.at(-1)!.text += clause;
  }
  return passages;
}

/** Undefined where the text names nothing. It is a weak guess, which samples should confirm. */
export function layoutFromProse(section: string): Block[] | undefined {
  const mentions = mentionsIn(section);
  const known = new Set<string>();
  const top: Block[] = [];
  let blocks = top;
  let unusedCount: string | undefined;
  const countIn = (pattern: RegExp, text: string): Item["count"] => {
    const written = pattern.exec(text)?.slice(1).find(Boolean);
    return written && known.has(/[A-Za-z]/.exec(written)![0]) ? readFormula(written, known) : undefined;
  };
  for (const [at, { text, from }] of passagesIn(plainMaths(section)).entries()) {
    const own = mentions.filter((mention) => mention.at >= from && mention.at < from + text.length);
    const isText = /문자열|단어|string|\bword/.test(text);
    const unnamed = (count: number): Item[] =>
      Array.from({ length: count }, (_, position) => value(`${isText ? "s" : "#"}${at}${position}`, true));
    const isEach = /한 줄에 하나씩|one per line/.test(text) && unusedCount;
    const lines = countIn(LINES, text) ?? (isEach ? variable(unusedCount!) : undefined);
    const width =
      countIn(VALUES, text.replace(LINES, "")) ??
      (!lines && !isText && unusedCount && own.every(({ isIndexed }) => isIndexed) ? variable(unusedCount) : undefined);
    const named = own.map(({ name }) => value(name));
    const row: Item[] | undefined =
      width && !isEach
        ? [
            {
              ...(named[0] ?? unnamed(1)[0]!),
              kind: isText || /characters|공백 없이|붙어/.test(text) ? "letters" : "list",
              count: width,
            },
          ]
        : undefined;
    const items = row ?? (named.length > 0 ? named : unnamed(WIDTHS.find(([words]) => words.test(text))?.[1] ?? 1));
    if (!row && !lines && named.length === 0 && at > 0 && !isText) continue;
    const isTests = TESTS.test(text) && blocks === top && named.length > 0;
    blocks.push(
      lines ? { kind: "lines", items, count: lines } : { kind: "line", items: isTests ? items.slice(0, 1) : items },
    );
    if (!lines && !row) for (const { name } of items) known.add(name);
    unusedCount = lines || row || isTests ? undefined : own.findLast(({ isCount }) => isCount)?.name;
    if (!isTests) continue;
    blocks = items.length > 1 ? [{ kind: "line", items: items.slice(1) }] : [];
    top.push({ kind: "tests", count: variable(items[0]!.name), blocks });
  }
  return mentions.length > 0 && blocks.length > 0 ? top : undefined;
}
