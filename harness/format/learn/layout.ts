// Finds the layout that some inputs share: which numbers count which lines and tokens.
// It serves the shrinking of a generator's inputs, which must stay like them. A draft, in ../draft/, guesses beyond its samples.

const MOST_SECTIONS = 8;
const MOST_NAMED_TOKENS = 6;
const MOST_LAYOUTS_TRIED = 2000;

/** The value of an earlier token, plus `add`. */
export interface Counted {
  name: string;
  add: number;
}

/** Lines of one kind. */
export interface Section {
  /** Absent for a single line. */
  lines?: Counted;
  /** `any` is a list that nothing counts. */
  width: number | Counted | "any";
  /** One for each token of a line, or one for all where the line is a list. */
  names: string[];
}

export interface Layout {
  /** The first line counts tests, each of which has the sections. */
  hasTests: boolean;
  sections: Section[];
}

/** One test's tokens, by the name of their place. */
export type Columns = Record<string, string[]>;

type Lines = string[][];

const linesOf = (text: string): Lines =>
  text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => line.split(" ").filter(Boolean));

const valueIn = ({ name, add }: Counted, columns: Columns): number => Number(columns[name]![0]) + add;

/** Whether each of its names stands for a single token. */
export const isHeader = ({ lines, width, names }: Section): boolean => !lines && width === names.length;

/** Gives the line after them, or undefined if the lines do not fit. */
function readSections(sections: Section[], all: Lines, from: number, columns: Columns): number | undefined {
  let at = from;
  for (const { lines, width, names } of sections) {
    const count = lines ? valueIn(lines, columns) : 1;
    if (!Number.isInteger(count) || count < 0 || at + count > all.length) return undefined;
    const rows = all.slice(at, at + count);
    const wanted = typeof width === "object" ? valueIn(width, columns) : width;
    if (wanted !== "any" && rows.some((row) => row.length !== wanted)) return undefined;
    for (const [place, name] of names.entries())
      columns[name] = width === names.length ? rows.map((row) => row[place]!) : rows.flat();
    at += count;
  }
  return at;
}

/** The tests of an input, or undefined if it has another layout. */
export function readTests({ hasTests, sections }: Layout, text: string): Columns[] | undefined {
  const all = linesOf(text);
  const count = hasTests ? Number(all[0]!.join(" ")) : 1;
  const tests: Columns[] = [];
  let at: number | undefined = Number(hasTests);
  while (at !== undefined && tests.length < count && at < all.length)
    at = readSections(sections, all, at, tests[tests.push({}) - 1]!);
  return at === all.length && tests.length === count ? tests : undefined;
}

/** What may come next, the most telling first. `width` is that of the next line of some input. */
function* nextSections(before: Section[], width: number, counts: string[]): Iterable<Section> {
  const named = (count: number): string[] => Array.from({ length: count }, (_, at) => `s${before.length}t${at}`);
  const counted = [0, -1].flatMap((add) => counts.map((name) => ({ name, add })));
  const fixed = { width, names: named(width <= MOST_NAMED_TOKENS ? width : 1) };
  const lists = counted.map((count) => ({ width: count, names: named(1) }));
  for (const lines of counted) for (const line of [fixed, ...lists]) yield { ...line, lines };
  yield* lists;
  yield fixed;
  yield { width: "any", names: named(1) };
}

/** The first layout that fits every input, and in which each count takes more than one value. */
export function findLayout(texts: string[]): Layout | undefined {
  const inputs = texts.map(linesOf);
  let tried = 0;
  const extend = (layout: Layout): Layout | undefined => {
    const { hasTests, sections } = layout;
    const firstTests = inputs.map((): Columns => ({}));
    const ends = inputs.map((all, at) => readSections(sections, all, Number(hasTests), firstTests[at]!));
    if (++tried > MOST_LAYOUTS_TRIED || ends.includes(undefined)) return undefined;
    if (sections.length > 0 && texts.every((text) => readTests(layout, text))) return layout;
    const width = Math.max(...inputs.map((all, at) => all[ends[at]!]?.length ?? 0));
    if (width === 0 || sections.length === MOST_SECTIONS) return undefined;
    const varies = (name: string): boolean => firstTests.some((test) => test[name]![0] !== firstTests[0]![name]![0]);
    const counts = sections.filter(isHeader).flatMap(({ names }) => names.filter(varies));
    for (const section of nextSections(sections, width, counts)) {
      const found = extend({ hasTests, sections: [...sections, section] });
      if (found) return found;
    }
    return undefined;
  };
  return extend({ hasTests: false, sections: [] }) ?? extend({ hasTests: true, sections: [] });
}
