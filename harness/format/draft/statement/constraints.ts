// A statement's constraints: what they say of each variable, and which of them nothing has made use of.

import { evaluate, type Formula, number, operation, plus, type Variable, variablesIn } from "./formula.js";
import { plainMaths } from "./plain-maths.js";
import { rangeInProse } from "./prose-ranges.js";
import { FormulaReader } from "./read-formula.js";

/** The parts of a statement that a draft is made from. */
export interface StatementText {
  text: string;
  input: string;
  constraints: string;
}

/** Two neighbours in a chain such as 0 ≤ l < r ≤ N. Once a draft holds to it, it need not be quoted. */
export interface Link {
  isUsed?: boolean;
}

export interface Bound {
  side: "min" | "max";
  limit: Formula;
  /** What the statement has on the bounded side. */
  subject: Formula;
  link?: Link;
  /** The same for all bounds that one chain puts on this side of this subject. The nearest comes first. */
  chain: object;
}

export interface Sentence {
  written: string;
  plain: string;
  /** It is from the section of constraints. */
  isRule: boolean;
  links: Link[];
  /** A property that it puts in words was made use of. */
  isUsed?: boolean;
}

const MOST_SENTENCES = 400;
const LONGEST_SENTENCE = 600;
const SAYS_NOTHING =
  /^(all|every)[\w ]* (are|is an?) integers?|^[\w ,_{}]+ (are|is an?) integers?\W*$|^入力.*整数|^.{1,12}は整数/i;
const PROMISES = /guarantee|distinct|pairwise|보장|중복|서로 다|항상|주어지지 않|保証|相異なる/i;

const isNamed = (formula: Formula): boolean =>
  formula.kind === "variable" || (formula.kind === "bars" && isNamed(formula.inner));

/** Operands such as "a, b" are lists. A chain that descends is turned round. */
function readChain(reader: FormulaReader): { operands: Formula[][]; relations: string[] } | undefined {
  const readList = (): Formula[] | undefined => {
    const first = reader.formula();
    const list = first ? [first] : [];
    const next = (): Formula | undefined => {
      const formula = reader.take(/ *,(?: *… *,?)?/y) && reader.formula();
      return formula && isNamed(formula) ? formula : undefined;
    };
    for (let more = first && isNamed(first) && reader.attempt(next); more; more = reader.attempt(next)) list.push(more);
    return first && list;
  };
  const operands = [readList() ?? []];
  const relations: string[] = [];
  const readNext = (): true | undefined => {
    const relation = reader.take(/ *([≤<≥>=≠])(?: *… *[≤<≥>])? */y)?.[1];
    const list = relation && readList();
    if (!list) return undefined;
    return Boolean(relations.push(relation) && operands.push(list)) || undefined;
  };
  while (operands[0]!.length > 0 && reader.attempt(readNext));
  if (relations.length === 0) return undefined;
  if (!relations.some((relation) => "≥>".includes(relation))) return { operands, relations };
  return {
    operands: operands.reverse(),
    relations: relations.reverse().map((relation) => relation.replace("≥", "≤").replace(">", "<")),
  };
}

export class Constraints {
  readonly sentences: Sentence[] = [];
  readonly bounds: Bound[] = [];
  /** Pairs that are said to be equal, or to differ, and lists whose neighbours are compared. */
  readonly relations: { left: Formula; relation: string; right: Formula; link: Link }[] = [];

  /** `names` are the input's variables, as far as they are known. */
  constructor(
    readonly statement: StatementText | undefined,
    readonly names: ReadonlySet<string>,
  ) {
    const { text = "", input = "", constraints = "" } = statement ?? {};
    this.#read(constraints, true);
    this.#read(input.replace(/^(```|~~~)[\s\S]*?^\1/gm, ""), false);
    // Some statements of BOJ have their bounds in the story.
    if (this.bounds.length === 0) this.#read(text, false, { inWords: false });
  }

  #read(section: string, isRule: boolean, { inWords = true } = {}): void {
    const pieces = section.split(isRule ? /\n/ : /\n|(?<=[^.][.。])\s+(?![^()]*\))/).slice(0, MOST_SENTENCES);
    for (const piece of pieces) {
      const written = piece.replace(/^\s*[-*・] +/, "").trim();
      if (!/[\p{L}\d]/u.test(written)) continue;
      const sentence: Sentence = { written, plain: plainMaths(written.slice(0, LONGEST_SENTENCE)), isRule, links: [] };
      this.sentences.push(sentence);
      const rest = this.#readChains(sentence.plain, sentence);
      const clauses = inWords ? rest.split(/(?<=이고|이며|다)[,.] |; /) : [];
      for (const clause of clauses) this.#readChains(rangeInProse(clause, this.names) ?? "", sentence);
    }
  }

  /** Gives the text that is left between them. */
  #readChains(text: string, sentence: Sentence): string {
    const reader = new FormulaReader(text, this.names);
    let rest = "";
    while (reader.at < text.length) {
      const chain = /[≤<≥>=≠]/.test(text) ? reader.attempt(() => readChain(reader)) : undefined;
      if (chain) this.#addChain(chain.operands, chain.relations, sentence);
      else rest += reader.take(/\w+|[\s\S]/y)![0];
    }
    return rest;
  }

  #addChain(operands: Formula[][], relations: string[], sentence: Sentence): void {
    // The range of an index, as in "(1 ≤ i ≤ N)", only says which elements are meant.
    const isIndex = (formula: Formula): boolean =>
      formula.kind === "variable" &&
      /^[ijk]$/.test(formula.name) &&
      !this.names.has(formula.name) &&
      formula.indexes.length === 0;
    const links = relations.map((): Link => ({}));
    const subjects = operands.length > 2 ? operands.slice(1, -1) : operands;
    if (subjects.every((list) => list.every(isIndex))) return;
    sentence.links.push(...links);
    for (const [at, relation] of relations.entries()) {
      for (const left of operands[at]!)
        this.relations.push({ left, relation, right: operands[at + 1]![0]!, link: links[at]! });
    }
    for (const [at, list] of operands.entries()) {
      for (const subject of list.filter((formula) => variablesIn(formula).length > 0)) {
        for (const [side, step] of [
          ["min", -1],
          ["max", 1],
        ] as const) {
          const chain = {};
          let gap = 0n;
          for (let other = at + step; operands[other]; other += step) {
            const between = Math.min(other, other - step);
            if (relations[between] === "≠") break;
            if (relations[between] === "<") gap++;
            const link = other === at + step ? links[between] : undefined;
            for (const limit of operands[other]!)
              this.bounds.push({ side, subject, limit: plus(limit, -BigInt(step) * gap), link, chain });
            // Between the first and the last of one list, "<" is about its order.
            if (isSameList(subject, operands[other]![0]!)) gap = 0n;
          }
        }
      }
    }
  }

  /** The bounds on a variable's value or length. Bars mean the length of a word, and the magnitude of a number. */
  boundsOn(name: string, measure: "value" | "length", depth?: number): Bound[] {
    const isIt = (formula: Formula, isLength: boolean): formula is Variable =>
      formula.kind === "variable" &&
      formula.name === name &&
      Boolean(formula.isLength) === isLength &&
      (depth ?? formula.indexes.length) === formula.indexes.length;
    return this.bounds.flatMap((bound) => {
      const { subject, limit, side } = bound;
      // Two values of one line may be called x_1 and x_2, which a format has as x1 and x2.
      if (
        measure === "value" &&
        subject.kind === "variable" &&
        subject.indexes.length > 0 &&
        subject.name + subject.indexes.join("") === name
      )
        return bound;
      if (variablesIn(limit).some((other) => other.name === name) || this.#isAboutOneElement(bound)) return [];
      if (isIt(subject, measure === "length")) return bound;
      if (subject.kind !== "bars" || !isIt(subject.inner, false)) return [];
      if (measure === "length") return bound;
      if (side === "min" && bound.link && evaluate(limit) === 0n) bound.link.isUsed = true;
      return side === "max"
        ? [bound, { ...bound, side: "min" as const, limit: plus(operation(number(0), "-", limit), 0n), chain: {} }]
        : [];
    });
  }

  /** As a_0 = 1 is, but not 0 ≤ a_1 < … < a_N ≤ 9, nor 0 ≤ a_1, …, a_N ≤ 9. */
  #isAboutOneElement({ subject }: Bound): boolean {
    const [only] = variablesIn(subject);
    const isAny = (index: string): boolean => /[ijk]/.test(index) || /^[a-lo-pr-z]$/.test(index);
    if (!only || only.indexes.length === 0 || only.indexes.some(isAny)) return false;
    const link = this.relations.find(({ left, right }) => left === subject || right === subject)?.link;
    const links = this.sentences.find((sentence) => sentence.links.includes(link!))?.links ?? [];
    return !this.relations.some(
      ({ left, right, link }) =>
        links.includes(link) && [left, right].some((other) => other !== subject && isSameList(subject, other)),
    );
  }

  /** The sentences that match, about this variable if one is given. */
  say(pattern: RegExp, name?: string): Sentence[] {
    const word = name === undefined ? undefined : new RegExp(`(?<![A-Za-z])${name.replace(/\W/g, "")}(?![A-Za-z])`);
    return this.sentences.filter(({ plain }) => pattern.test(plain) && (word?.test(plain) ?? true));
  }

  /** The same in what the story says is given, as in "given a sorted array nums". */
  storySays(pattern: RegExp, name: string): Sentence[] {
    const [given = ""] = /\b[Gg]iven\b.{0,400}?(?=\breturn\b|\.\s|$)/m.exec(this.statement?.text ?? "") ?? [];
    const sentence = { written: given, plain: given, isRule: false, links: [] };
    return pattern.test(given) && given.split(/\W+/).includes(name) ? [sentence] : [];
  }

  /** What a draft should quote. */
  get unused(): string[] {
    const isUnused = ({ plain, isRule, links, isUsed }: Sentence): boolean =>
      links.length > 0
        ? !isUsed && links.some((link) => !link.isUsed)
        : !isUsed && (isRule ? !SAYS_NOTHING.test(plain) : PROMISES.test(plain));
    return this.sentences.filter(isUnused).map(({ written }) => written);
  }
}

export function isSameList(a: Formula, b: Formula): boolean {
  return (
    a.kind === "variable" && b.kind === "variable" && a.name === b.name && a.indexes.length > 0 && b.indexes.length > 0
  );
}
