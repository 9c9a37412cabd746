// Drafts a format.ts for a problem that reads stdin, from its samples and its statement. Either may be missing.

import { freeName } from "../../../support/text.js";
import { CannotDraft } from "../guess.js";
import { type Draft, draftOf, isReserved } from "../source.js";
import { Constraints, type StatementText } from "../statement/constraints.js";
import { type Formula, namesIn, variable } from "../statement/formula.js";
import { Context } from "./context.js";
import { layoutsFromNotation } from "./from-notation.js";
import { layoutFromProse, mentionsIn } from "./from-prose.js";
import { layoutFromSamples } from "./from-samples.js";
import { allBlocks, type Block, countsIn, type Item, itemsOf, sizesIn } from "./layout.js";
import { givePlainNames, rename, takeNames } from "./name-items.js";
import { fitsSamples, type SampleLines, type Sightings, sampleOf } from "./read-sample.js";
import { BlockWriter } from "./write-blocks.js";

/** The most that a count may be where nothing says so: near the samples, and as problems usually have it. */
const SIZES = { list: [40n, 200_000n], side: [12n, 1000n], tests: [10n, 10_000n], exponent: [6n, 20n] };

const hasPower = (count: Formula): boolean =>
  count.kind === "operation" && (count.operator === "^" || hasPower(count.left));

function sizesOf(blocks: Block[], staysNearSamples: boolean): Map<string, bigint> {
  const sizes = new Map<string, bigint>();
  const set = (counts: (Formula | undefined)[], kind: keyof typeof SIZES): void => {
    for (const name of counts.flatMap((count) => (count ? namesIn(count) : [])))
      sizes.set(name, SIZES[kind][staysNearSamples ? 0 : 1]!);
  };
  set([...sizesIn(blocks)].map(variable), "list");
  for (const block of allBlocks(blocks)) {
    if (block.kind === "tests") set([block.count], "tests");
    if (block.kind === "lines" && block.items.some(({ count }) => count)) set(countsIn([block]), "side");
  }
  set(countsIn(blocks).filter(hasPower), "exponent");
  return sizes;
}

/** Lines with no count would take a sample with one of them missing. */
const countsLines = (blocks: Block[]): boolean =>
  allBlocks(blocks).every((block) => block.kind === "line" || block.count);

const openItemsIn = (blocks: Block[]): Item[] =>
  itemsOf(blocks).filter(({ kind, count }) => !count && (kind === "list" || kind === "letters"));

/** Two fields of one line, or two lines, may have one name in a statement, but not in a format. */
function makeNamesUsable(blocks: Block[], outer: string[] = []): void {
  const shared = new Set(outer);
  const settle = (items: Item[], taken: Set<string>): void => {
    for (const item of items.filter(({ kind }) => kind !== "literal")) {
      const name = freeName(item.name.replaceAll("'", "_"), (other) => taken.has(other) || isReserved(other));
      if (name !== item.name) item.statedName = item.name;
      if (taken.has(item.name)) item.name = name;
      else rename(blocks, item, name);
      taken.add(name);
    }
  };
  for (const block of blocks) {
    if (block.kind === "tests") makeNamesUsable(block.blocks, [...shared]);
    else if (block.kind === "queries") for (const items of block.kinds.values()) settle(items, new Set());
    else settle(block.items, block.kind === "lines" && block.items.length > 1 ? new Set() : shared);
  }
}

/** The first two values of repeated lines, where they stay within the first value of the input and come near it. */
function markPairs(blocks: Block[], sightings: Sightings): void {
  const [first] = blocks;
  const of = first?.kind === "line" ? first.items[0] : undefined;
  for (const block of blocks) {
    if (block.kind === "tests") markPairs(block.blocks, sightings);
    const ends = block.kind === "lines" ? block.items.slice(0, 2).filter(({ kind }) => kind === "value") : [];
    const seen = ends.flatMap((item) => sightings.get(item) ?? []);
    const room = seen.map(({ token, scope }) =>
      /^\d{1,9}$/.test(token) ? Number(scope[of?.name ?? ""] ?? -1) - Number(token) : -1,
    );
    if (ends.length < 2 || seen.length < 4 || room.some((left) => left < 0) || !room.some((left) => left <= 1))
      continue;
    const base = seen.some(({ token }) => token === "0") ? 0n : 1n;
    for (const item of base === 0n && room.includes(0) ? [] : ends) item.pair = { of: of!, base };
  }
}

function chooseLayout(
  samples: SampleLines[],
  statement: StatementText | undefined,
): { blocks: Block[]; from: "notation" | "samples" | "prose" } {
  const fits = (blocks: Block[] | undefined): blocks is Block[] =>
    Boolean(
      blocks?.length &&
        countsLines(blocks) &&
        openItemsIn(blocks).every(({ kind }) => kind === "list") &&
        fitsSamples(blocks, samples),
    );
  const pictured = statement ? layoutsFromNotation(statement).filter(fits) : [];
  const drawn = pictured.find((blocks) => openItemsIn(blocks).length === 0) ?? pictured[0];
  if (drawn) return { blocks: drawn, from: "notation" };
  const described = statement && layoutFromProse(statement.input);
  if (fits(described)) return { blocks: described, from: "prose" };
  const found = layoutFromSamples(samples);
  if (found) return { blocks: found, from: "samples" };
  throw new CannotDraft(
    samples.length > 0
      ? "no one layout of lines fits all the samples"
      : `there is no sample, and ${statement?.input ? "the statement's account of the input could not be read" : "no statement that describes the input"}`,
  );
}

/** `staysNearSamples` is for inputs that are used unchecked. Throws CannotDraft. */
export function draftLines(inputs: string[], statement: StatementText | undefined, staysNearSamples: boolean): Draft {
  const samples = inputs.filter((input) => input.trim()).map(sampleOf);
  const { blocks, from } = chooseLayout(samples, statement);
  const sight = (): Sightings => {
    const sightings: Sightings = new Map();
    fitsSamples(blocks, samples, sightings);
    return sightings;
  };
  const mentions = statement && from !== "notation" ? mentionsIn(statement.input) : [];
  const named = itemsOf(blocks).filter(({ isUnnamed, kind }) => !isUnnamed && kind !== "literal");
  const names = new Set([...named, ...mentions].map(({ name }) => name));
  const constraints = new Constraints(statement, names);
  markPairs(blocks, sight());
  if (from === "samples") takeNames(blocks, mentions, sight(), constraints);
  givePlainNames(blocks, sight(), [...names, ...constraints.bounds.flatMap(({ subject }) => namesIn(subject))]);
  makeNamesUsable(blocks);
  const writer = new BlockWriter(
    new Context(constraints, sight(), sizesOf(blocks, staysNearSamples), staysNearSamples),
  );
  const steps = writer.write(blocks);
  const basis =
    from === "samples"
      ? "the layout of the lines, from the samples"
      : samples.length === 0 && "the layout of the lines, with no sample to check it on";
  if (!basis) return draftOf(steps, writer.assumptions, constraints.unused);
  return draftOf([`// Guessed: ${basis}.`, ...steps], writer.assumptions, constraints.unused);
}
