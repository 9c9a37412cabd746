// Layouts from the picture of the input that AtCoder and others draw, with lines such as "a_1 a_2 … a_N" and "⋮".

import type { StatementText } from "../statement/constraints.js";
import { evaluate, type Formula, namesIn, operation, plus, type Variable, variable } from "../statement/formula.js";
import { plainMaths } from "../statement/plain-maths.js";
import { FormulaReader, readFormula } from "../statement/read-formula.js";
import { type Block, type Item, type Repeated, value } from "./layout.js";

const DOTS = "…";
const MOST_PICTURES = 12;
const QUERY = /^(query|queries|operation|op|event|action|command|クエリ)$/i;
const TEST = /^(test|case|testcase|input)$/i;
const KIND_OF_QUERY =
  /^[-*\s]*(?:(?:type|query|クエリ) ?\d ?[:：] ?)?(\d|[-+?!*]|[A-Za-z_]{2,12})((?: +[A-Za-z]\w{0,2}(?:\{\w+\})?)*) *(?:[:：]|$)/i;

/** A line of the picture. A word or a number that stands for itself is a string, as are the dots. */
type Row = (Variable | string)[];

/** What the picture leaves open. The samples decide. */
interface Choices {
  /** A table's letters have no spaces between them. */
  isJoined: boolean;
  /** Of the counts that nothing has used, the one to take for lines that have no indexes. */
  count: number;
}

function rowOf(line: string): Row | undefined {
  const plain = plainMaths(line)
    .replace(/クエリ/g, "query")
    .trim();
  if (/^[\s…:.：]+$/.test(plain)) return [DOTS];
  const reader = new FormulaReader(plain, new Set());
  const row: Row = [];
  while (reader.take(/[\s,]*/y) && reader.at < plain.length) {
    const part = reader.take(/…|\d+|[-+?!*]/y)?.[0] ?? reader.variable();
    if (!part) return undefined;
    row.push(part);
  }
  return row;
}

const shapeOf = (row: Row | undefined): string =>
  [...new Set(row?.map((part) => (typeof part === "string" ? part : part.name.replace(/\d+$/, ""))))]
    .filter((name) => name !== DOTS)
    .join();

/** The fenced pictures. Pasted text has no fences, so there it is the lines that have no words. */
function picturesIn(section: string): Row[][] {
  const fenced = [...section.matchAll(/^\s*(```|~~~).*\n([\s\S]*?)^\s*\1/gm)].map(([, , body]) => body!);
  const isDrawn = (line: string): boolean => !/(?<![\\A-Za-z])[A-Za-z]{3,} +[A-Za-z]{2,}|[가-힣ぁ-ん]/.test(line);
  const bodies =
    fenced.length > 0
      ? fenced
      : section
          .split("\n")
          .map((line) => (isDrawn(line) ? line : "\0"))
          .join("\n")
          .split("\0");
  return bodies.flatMap((body) => {
    const rows = body
      .split("\n")
      .filter((line) => line.trim())
      .map(rowOf);
    return rows.length > 0 && rows.every((row) => row !== undefined) ? [rows] : [];
  });
}

/** Lines that are drawn several times, with dots for the rest. */
interface Run {
  start: number;
  /** How many lines are repeated. */
  length: number;
  /** Where the last time starts, if it is drawn. */
  lastAt?: number;
  end: number;
}

/** Of runs within one another, the outer one. */
function firstRunIn(rows: Row[]): Run | undefined {
  const shapes = rows.map(shapeOf);
  const repeats = (from: number, to: number, length: number): boolean =>
    from >= 0 &&
    shapes[from] !== "" &&
    shapes.slice(from, from + length).join(";") === shapes.slice(to, to + length).join(";");
  // A line that only looks the same, as "N" does before "N_1", is not the first of them.
  const isIndexed = (at: number): boolean =>
    rows[at]!.some((part) => typeof part === "object" && part.indexes.length > 0);
  const runs = shapes.flatMap((shape, dots): Run[] => {
    if (shape !== "" || dots === 0) return [];
    const lengths = Array.from({ length: dots }, (_, at) => at + 1);
    const across = lengths.find((length) => repeats(dots - length, dots + 1, length));
    const isAfterRun = shapes[dots - 2] === "";
    const length =
      across ??
      lengths.find((length) => repeats(dots - 2 * length, dots - length, length) && !(isAfterRun && length === 1)) ??
      (isAfterRun ? dots - 1 : 1);
    let start = dots - length;
    while (repeats(start - length, start, length) && isIndexed(start - length) === isIndexed(start)) start -= length;
    return [{ start, length, lastAt: across && dots + 1, end: dots + 1 + (across ?? 0) }];
  });
  return runs.toSorted((a, b) => a.start - b.start || b.end - a.end)[0];
}

class PictureReader {
  readonly #scalars: string[] = [];
  readonly #used = new Set<string>();

  constructor(
    readonly statement: StatementText,
    readonly others: Row[][],
    readonly choices: Choices,
  ) {}

  /** a_{11} and a_{1N} have two indexes with nothing between them. */
  #span(first: Variable, last: Variable): Pick<Item, "count" | "firstIndex"> | undefined {
    const names = new Set(this.#scalars);
    const split = ({ indexes }: Variable): string[] =>
      indexes.length === 1 && /^\w\w$/.test(first.indexes[0] ?? "") && /^\w\w$/.test(last.indexes[0] ?? "")
        ? [...indexes[0]!]
        : indexes;
    const [from, to] = [split(first), split(last)];
    const at = from.findIndex((index, position) => index !== to[position]);
    const [start, end] = [from[at], to[at]].map((index) =>
      index === undefined ? undefined : readFormula(index, names),
    );
    if (!start || !end || ![start, end].flatMap(namesIn).every((name) => names.has(name))) return undefined;
    const firstIndex = evaluate(start);
    const count: Formula = firstIndex === undefined ? plus(operation(end, "-", start), 1n) : plus(end, 1n - firstIndex);
    for (const name of namesIn(count)) this.#used.add(name);
    return { count, firstIndex };
  }

  #itemsOf(row: Row): Item[] {
    const items: Item[] = [];
    for (let at = 0; at < row.length; at++) {
      const part = row[at]!;
      if (typeof part === "string") {
        if (part !== DOTS) items.push({ kind: "literal", name: part });
        continue;
      }
      let end = at;
      for (
        let next = row[end + 1];
        next === DOTS || (typeof next === "object" && next.name === part.name);
        next = row[end + 1]
      )
        end++;
      const last = row[end]!;
      if (row.slice(at, end + 1).includes(DOTS)) {
        const span = typeof last === "object" ? this.#span(part, last) : undefined;
        items.push({
          kind:
            this.choices.isJoined &&
            row.length === end - at + 1 &&
            (part.indexes.join().length > 1 || /^[sS]$/.test(part.name))
              ? "letters"
              : "list",
          name: part.name,
          ...span,
        });
        at = end;
        continue;
      }
      const isTwin = row.some((other) => other !== part && typeof other === "object" && other.name === part.name);
      items.push(
        isTwin
          ? { ...value(part.name + part.indexes.join("").replace(/\W/g, "").slice(-1)), statedName: part.name }
          : value(part.name),
      );
      this.#scalars.push(items.at(-1)!.name);
    }
    return items;
  }

  /** The forms that the statement lists, such as "0 p x: add x". */
  #kindsOfQuery(): Map<string, Item[]> {
    const kinds = new Map<string, Item[]>();
    for (const line of this.statement.text.split("\n")) {
      const [, kind, names = ""] = KIND_OF_QUERY.exec(plainMaths(line.slice(0, 200))) ?? [];
      const isMarked =
        /^\s*[-*]? *`/.test(line) ||
        (/^[\d+?!*-]/.test(kind ?? "") && (names !== "" || /[:：]/.test(line))) ||
        (names !== "" && /[:：]/.test(line));
      const items = names.match(/(?<= )[A-Za-z][A-Za-z\d]*/g)?.map((name) => value(name)) ?? [];
      if (kind && isMarked && !kinds.has(kind)) kinds.set(kind, items);
    }
    for (const [kind, ...rest] of this.others.flat()) {
      const word =
        typeof kind === "object" ? (kind.name.length > 2 && kind.indexes.length === 0 ? kind.name : undefined) : kind;
      if (word && word !== DOTS) kinds.set(word, this.#itemsOf(rest));
    }
    return kinds;
  }

  #repeated(rows: Row[], repeated: Repeated & Pick<Item, "firstIndex">): Block {
    const { firstIndex, ...times } = repeated;
    const [only, another] = rows[0]!;
    const name = rows.length === 1 && !another && typeof only === "object" ? only.name : "";
    const [body] = this.others;
    const kinds = QUERY.test(name) ? this.#kindsOfQuery() : new Map();
    if (kinds.size > 1) return { kind: "queries", kinds, ...times };
    const blocks = this.blocksOf(body && (TEST.test(name) || QUERY.test(name)) ? this.others.shift()! : rows);
    const [first, second] = blocks;
    if (first?.kind !== "line" || second) return { kind: "tests", blocks, ...times };
    return {
      kind: "lines",
      items: first.items.map((item) => (item.kind === "value" ? { ...item, firstIndex } : item)),
      ...times,
    };
  }

  #unusedCount(): Formula | undefined {
    const unused = this.#scalars.filter((name) => !this.#used.has(name));
    const name = unused.toSorted((a, b) => Number(/^[TQ]$/i.test(b)) - Number(/^[TQ]$/i.test(a)))[this.choices.count];
    if (name) this.#used.add(name);
    return name ? variable(name) : undefined;
  }

  blocksOf(rows: Row[]): Block[] {
    const run = firstRunIn(rows);
    if (!run) return rows.flatMap((row) => (shapeOf(row) ? { kind: "line", items: this.#itemsOf(row) } : []));
    const { start, length, lastAt, end } = run;

    const before = this.blocksOf(rows.slice(0, start));
    const [first, last] = [rows[start], rows[lastAt ?? -1]].map((row) => row?.find((part) => typeof part === "object"));
    const span = (first && last && this.#span(first, last)) ?? { count: this.#unusedCount() };
    const scalars = this.#scalars.length;
    const block = this.#repeated(rows.slice(start, start + length), span);
    this.#scalars.length = scalars;
    return [...before, block, ...this.blocksOf(rows.slice(end))];
  }

  /** A picture of nothing but T is followed by that of one test. */
  layoutOf(rows: Row[]): Block[] {
    const blocks = this.blocksOf(rows);
    const [body] = this.others;
    const isCountAlone = rows.length === 1 && this.#scalars.length === 1;
    return body && isCountAlone
      ? [...blocks, this.#repeated(this.others.shift()!, { count: this.#unusedCount() })]
      : blocks;
  }
}

/** The likeliest comes first. */
export function layoutsFromNotation(statement: StatementText): Block[][] {
  const pictures = picturesIn(statement.input).slice(0, MOST_PICTURES);
  const choices = [0, 1, 2].flatMap((count) => [false, true].map((isJoined) => ({ isJoined, count })));
  return pictures.flatMap((picture, at) => {
    const others = [...pictures.slice(at + 1), ...pictures.slice(0, at)];
    return choices.map((chosen) => new PictureReader(statement, [...others], chosen).layoutOf(picture));
  });
}
