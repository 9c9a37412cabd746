// Finds the plainest layout that fits the samples. Each step has a cost, and the search takes the cheapest first.

import { MinPriorityQueue } from "@datastructures-js/priority-queue";
import { append } from "../../../support/collections.js";
import { evaluate, type Formula, namesIn, number, operation, plus, variable } from "../statement/formula.js";
import { type Block, countsIn, type Item, itemsOf, type Repeated, value } from "./layout.js";
import { fitsSamples, isInteger, type SampleLines, SampleReader, type Scope } from "./read-sample.js";

const MOST_STATES = 10_000;
const MOST_PENDING = 100_000;
const MOST_BLOCKS = 12;
const MOST_KINDS = 12;
const WIDEST_RECORD = 8;
const SENTINEL = /^((0|-1)( (0|-1))*|[#.*]|END|end|EOF)$/;

/** A count that the samples only happen to fit is dearer than a plain one, and taking anything at all is the dearest. */
const COSTS = {
  list: 1,
  lines: 1.5,
  queries: 2.6,
  tests: 2,
  reuse: 0.4,
  fixedCount: 5,
  sentinel: 4,
  blank: 2.5,
  toEnd: 9,
};

interface Priced<T> {
  it: T;
  cost: number;
}

interface State {
  blocks: Block[];
  /** Once a count of tests is chosen, the blocks so far of the first test. */
  tests?: Repeated & { blocks: Block[] };
  cost: number;
}

const layoutOf = ({ blocks, tests }: State): Block[] => (tests ? [...blocks, { kind: "tests", ...tests }] : blocks);

function countsFrom(scope: Scope, used: Set<string>): Priced<Formula>[] {
  const names = Object.keys(scope)
    .filter((name) => scope[name]! >= 0n)
    .slice(-6);
  return names.flatMap((name, at) => {
    const it = variable(name);
    const others = names.slice(0, at).map(variable);
    const forms: [Formula, number][] = [
      [it, 0],
      [plus(it, -1n), at === 0 ? 0.35 : 0.8],
      [plus(it, 1n), 1.3],
      [operation(number(2), "*", it), 1.6],
      [operation(number(2), "^", it), 1.8],
      ...others.flatMap((other): [Formula, number][] => [
        [operation(other, "+", it), 2.2],
        [operation(other, "*", it), 2.2],
      ]),
    ];
    return forms.map(([form, cost]) => ({ it: form, cost: cost + at * 0.01 + (used.has(name) ? COSTS.reuse : 0) }));
  });
}

class Steps {
  #named: number;
  readonly #counts: Priced<Formula>[];

  constructor(
    readonly reader: SampleReader,
    readonly others: SampleLines[],
    readonly before: Block[],
  ) {
    this.#named = itemsOf(before).length;
    this.#counts = countsFrom(reader.scope, new Set(countsIn(before).flatMap(namesIn)));
  }

  #valueOf = (count: Formula): number => Number(evaluate(count, (name) => this.reader.scope[name]) ?? -1);
  #countsOf = (length: number): Priced<Formula>[] => this.#counts.filter(({ it }) => this.#valueOf(it) === length);
  #newName = (): string => `#${this.before.length}.${++this.#named}`;
  #values = (count: number): Item[] => Array.from({ length: count }, () => value(this.#newName(), true));
  #item = (kind: Item["kind"], count?: Formula): Item => ({ kind, name: this.#newName(), count, isUnnamed: true });

  /** What a line with these words could be. */
  #shapesOf(words: string[], costPerValue: number): Priced<Item[]>[] {
    const shapes = this.#countsOf(words.length).map(({ it, cost }) => ({
      it: [this.#item("list", it)],
      cost: COSTS.list + cost + (words.length < 2 ? 1.2 : 0),
    }));
    if (words.length === 0) return shapes;
    if (words.length <= WIDEST_RECORD)
      shapes.push({ it: this.#values(words.length), cost: costPerValue * words.length });
    else shapes.push({ it: [this.#item("list", number(words.length))], cost: COSTS.fixedCount });
    const [word] = words as [string];
    if (words.length === 1 && (word.length > 2 || !isInteger(word)))
      for (const { it, cost } of this.#countsOf(word.length))
        shapes.push({ it: [this.#item("letters", it)], cost: cost * 2 });
    for (const at of [0, 1]) {
      const head = this.#values(at + 1);
      if (words[at] === String(words.length - at - 1))
        shapes.push({ it: [...head, this.#item("list", variable(head[at]!.name))], cost: 2.2 + at });
    }
    return [...shapes, { it: [this.#item(words.every(isInteger) ? "list" : "text")], cost: COSTS.toEnd }];
  }

  /** For what follows one kind's word on its lines. Only after a word may that be of any length. */
  #itemsFor(rests: string[][], mayBeOpen: boolean): Item[] {
    const [{ length }] = rests as [string[]];
    if (rests.every((rest) => rest.length === length)) return this.#values(length);
    const head = this.#values(1);
    if (rests.every((rest) => rest[0] === String(rest.length - 1)))
      return [...head, this.#item("list", variable(head[0]!.name))];
    return mayBeOpen ? [this.#item("list")] : this.#values(length);
  }

  /** The kinds are taken from the same place in every sample. */
  #queries(repeated: Repeated): Priced<Block>[] {
    const lines = new Map<string, string[][]>();
    for (const sample of [this.reader.sample, ...this.others]) {
      const reader = new SampleReader(sample);
      reader.read(this.before);
      const count = repeated.count && Number(evaluate(repeated.count, (name) => reader.scope[name]));
      for (const [kind = "", ...rest] of sample.slice(reader.at, count === undefined ? undefined : reader.at + count))
        append(lines, kind, rest);
    }
    if (lines.size > MOST_KINDS) return [];
    const areWords = [...lines.keys()].every((kind) => /^\D/.test(kind));
    const kinds = new Map([...lines].map(([kind, rests]) => [kind, this.#itemsFor(rests, areWords)]));

    const widths = new Set([...kinds.values()].map((items) => items.length));
    const isTelling =
      widths.size > 1
        ? areWords || [...kinds.keys()].every((kind) => kind.length === 1 && Number(kind) <= kinds.size + 2)
        : areWords &&
          kinds.size <= 4 &&
          !widths.has(0) &&
          [...kinds.values()].length < this.reader.sample.length - this.reader.at;
    return isTelling ? [{ it: { kind: "queries", kinds, ...repeated }, cost: areWords ? 1.4 : COSTS.queries }] : [];
  }

  /** The ways in which what comes next could be repeated. */
  repeats(): Priced<Repeated>[] {
    const { sample, at } = this.reader;
    const left = sample.length - at;
    const last = sample.at(-1)!.join(" ");
    const alike = sample.slice(at).findIndex((words) => words.length !== sample[at]!.length);
    const fixed = alike < 0 ? left : alike;
    return [
      ...this.#counts
        .filter(({ it }) => this.#valueOf(it) > 0 && this.#valueOf(it) <= left)
        .map(({ it, cost }) => ({ it: { count: it }, cost: cost + (this.#valueOf(it) === 1 ? 0.9 : 0) })),
      ...(left > 1 && SENTINEL.test(last) ? [{ it: { sentinel: last }, cost: COSTS.sentinel }] : []),
      ...(fixed > 3 ? [{ it: { count: number(fixed) }, cost: COSTS.fixedCount }] : []),
      { it: {}, cost: COSTS.toEnd },
    ];
  }

  blocks(isFirst: boolean): Priced<Block>[] {
    const words = this.reader.sample[this.reader.at] ?? [];
    // Two words of one length are more likely a grid, if there is a count that fits.
    const afterWord = itemsOf(this.before).at(-1)?.kind === "letters";
    const lines = this.#shapesOf(words, isFirst ? 0.2 : 1).map(
      ({ it, cost }): Priced<Block> => ({
        it: { kind: "line", items: it },
        cost:
          cost + (it[0]!.kind === "value" ? 1 : 0) + (it[0]!.kind === "letters" && afterWord ? COSTS.lines + 0.2 : 0),
      }),
    );
    const repeated = this.repeats().flatMap((repeat) =>
      [
        ...this.#shapesOf(words, 0.35).map(
          ({ it, cost }): Priced<Block> => ({
            it: { kind: "lines", items: it, ...repeat.it },
            cost: COSTS.lines + cost * (it[0]!.kind === "list" && it[0]!.count ? 0.7 : 1),
          }),
        ),
        ...this.#queries(repeat.it),
      ].map(({ it, cost }) => ({ it, cost: cost + repeat.cost })),
    );
    const blank: Priced<Block>[] = words.length > 0 ? [] : [{ it: { kind: "line", items: [] }, cost: COSTS.blank }];
    return [...lines, ...repeated, ...blank];
  }
}

/** Undefined if nothing fits. */
export function layoutFromSamples(samples: SampleLines[]): Block[] | undefined {
  const [guide, ...others] = samples.toSorted((a, b) => b.length - a.length);
  const pending = new MinPriorityQueue<State>(({ cost }) => cost);
  if (guide) pending.push({ blocks: [], cost: 0 });
  for (let tried = 0; tried < MOST_STATES && pending.size() > 0; tried++) {
    const state = pending.pop()!;
    const { blocks, tests, cost } = state;
    const flat = [...blocks, ...(tests?.blocks ?? [])];
    if (flat.length > 0 && tests?.blocks.length !== 0 && fitsSamples(layoutOf(state), samples)) return layoutOf(state);
    const reader = new SampleReader(guide!);
    const isPrefix =
      reader.read(flat) && !reader.isAtEnd && others.every((sample) => new SampleReader(sample).read(flat));
    if (!isPrefix || flat.length >= MOST_BLOCKS || pending.size() > MOST_PENDING) continue;
    const steps = new Steps(reader, others, flat);
    for (const step of steps.blocks(itemsOf(tests?.blocks ?? blocks).length === 0)) {
      const next = tests
        ? { blocks, tests: { ...tests, blocks: [...tests.blocks, step.it] } }
        : { blocks: [...blocks, step.it] };
      pending.push({ ...next, cost: cost + step.cost });
    }
    if (tests || blocks.length > 1) continue;
    for (const { it, cost: more } of steps.repeats())
      if (it.count?.kind !== "number")
        pending.push({ blocks, tests: { ...it, blocks: [] }, cost: cost + COSTS.tests + more });
  }
  return undefined;
}
