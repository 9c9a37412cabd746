// A layout as the steps of a format.

import { freeName } from "../../../support/text.js";
import { evaluate, expressionOf } from "../statement/formula.js";
import type { Context, Visible, WrittenField } from "./context.js";
import { type Block, type Item, itemsOf, type Repeated } from "./layout.js";
import { statedSums, writeBounds, writeDifferent, writeFirstElement } from "./write-conditions.js";
import {
  alphabetFor,
  countCode,
  longestList,
  openCount,
  orderOptions,
  withoutPosition,
  writeElement,
  writeField,
} from "./write-field.js";
import { writeGraph } from "./write-graph.js";

/** `line` and `record` take no more. */
const MOST_PARTS = 3;

const indented = (lines: string[]): string[] => lines.flatMap((line) => line.split("\n")).map((line) => `  ${line}`);
const keyOf = (name: string): string =>
  /^(\d+|[A-Za-z_]\w*)$/.test(name) && !/^0./.test(name) ? name : JSON.stringify(name);
const parametersFor = (uses: string[], usesPosition?: boolean): string =>
  `(${uses.length > 0 ? `{ ${[...new Set(uses)].join(", ")} }` : "_"}${usesPosition ? ", at" : ""})`;

function given({ code, uses, usesPosition }: Omit<WrittenField, "known">): string {
  return uses.length > 0 || usesPosition
    ? `${parametersFor(uses, usesPosition)} => ${code.startsWith("{") ? `(${code})` : code}`
    : code;
}

export class BlockWriter {
  /** All that was guessed. */
  readonly assumptions: string[] = [];
  readonly #names = new Set<string>();

  constructor(readonly context: Context) {}

  /** Fields in parts, of which each may use those before it. `visible` gains them. */
  #writeParts(
    items: Item[],
    visible: Visible,
    inList: boolean,
  ): { parts: (WrittenField & { names: string[] })[]; fields: WrittenField[] } {
    const parts: { name: string; field: WrittenField }[][] = [[]];
    const fields = items.map((item) => {
      const current = parts.at(-1)!.map(({ name }) => name);
      const usable =
        parts.length < MOST_PARTS ? visible : new Map([...visible].filter(([name]) => !current.includes(name)));
      const field = writeField(item, usable, this.context, inList);
      if (field.uses.some((name) => current.includes(name)) && parts.length < MOST_PARTS) parts.push([]);
      parts.at(-1)!.push({ name: item.kind === "literal" ? `word${items.indexOf(item) + 1}` : item.name, field });
      if (field.known && item.kind === "value") visible.set(item.name, field.known);
      else visible.delete(item.name);
      return field;
    });
    const written = parts.map((part) => ({
      code: part.length > 0 ? `{ ${part.map(({ name, field }) => `${name}: ${field.code}`).join(", ")} }` : "{}",
      names: part.map(({ name }) => name),
      uses: part.flatMap(({ field }) => field.uses),
      usesPosition: part.some(({ field }) => field.usesPosition),
    }));
    return { parts: written, fields };
  }

  /** The fields of a line within a list. Its `uses` are the names from outside the line. */
  #writeRecord(items: Item[], visible: Visible): WrittenField & { fields: WrittenField[] } {
    const { parts, fields } = this.#writeParts(items, new Map(visible), true);
    const isOwn = (name: string, at: number): boolean => parts.slice(0, at).some(({ names }) => names.includes(name));
    const codes = parts.map((part, at) =>
      given({ code: part.code, uses: part.uses.filter((name) => isOwn(name, at)) }),
    );
    const uses = parts.flatMap((part, at) => part.uses.filter((name) => !isOwn(name, at)));
    return {
      code: codes.length > 1 ? `record(${codes.join(", ")})` : codes[0]!,
      uses,
      usesPosition: parts.some((part) => part.usesPosition),
      fields,
    };
  }

  #newName(wanted: string): string {
    const name = freeName(wanted, (other) => this.#names.has(other));
    this.#names.add(name);
    return name;
  }

  #countOf(block: Block & Repeated): string {
    const longest = Math.max(0, ...itemsOf([block]).map((item) => longestList(item, this.context)));
    return block.count ? countCode(block.count) : openCount(longest, this.context, block.sentinel);
  }

  #writeLine(items: Item[], visible: Visible): string[] {
    const { context } = this;
    const [only, second] = items as [Item, Item?];
    if (second || only.kind !== "list")
      return [`.line(${this.#writeParts(items, visible, false).parts.map(given).join(", ")})`];
    const count = only.count ? countCode(only.count) : openCount(longestList(only, context), context);
    const element = writeElement(only, visible, context, true);
    const [options, index] = [orderOptions([only], context), element.known?.index];
    const isFull = index && count === `"${index.of}"` && !options.includes("sorted");
    const lists = context.lists(only);
    const looksFull =
      !context.constraints.statement &&
      lists.flat().length >= 5 &&
      lists.every((list) => new Set(list.map(({ token }) => token)).size === list.length);
    if (isFull && looksFull) context.guesses.push(`${only.name} is a permutation`);
    if (isFull && (looksFull || options))
      return [`.permutation("${only.name}", ${count}${index.base === 0 ? ", { base: 0 }" : ""})`];
    return [`.row("${only.name}", ${count}, ${given(element)}${options})`, ...writeFirstElement(only, context)];
  }

  #writeLines(block: Block & { kind: "lines" }, visible: Visible): string[] {
    const { context } = this;
    const { items } = block;
    const [only, second] = items as [Item, Item?];
    const count = this.#countOf(block);
    if (second) {
      const record = this.#writeRecord(items, visible);
      const graph = writeGraph(
        this.#names.has("edges") ? this.#newName("edges") : "edges",
        block,
        record.fields,
        visible,
        context,
      );
      if (graph) this.#names.add("edges");
      const name = graph ? "" : this.#newName(count === '"Q"' ? "queries" : count === '"T"' ? "tests" : "rows");
      return graph
        ? [graph]
        : [
            `.lines("${name}", ${count}, ${given(record)}${orderOptions(items.every(({ kind }) => kind === "value") ? items : [], context)})`,
            ...writeDifferent(name, items, record.fields, context),
          ];
    }
    const isTable = block.count && only.count && (expressionOf(only.count) || only.kind === "list");
    if (isTable && only.kind === "letters")
      return [`.grid("${only.name}", ${count}, ${countCode(only.count!)}, ${alphabetFor(only, context)})`];
    if (isTable) {
      const cell = writeElement(withoutPosition(only, context), visible, context, false);
      return [`.matrix("${only.name}", ${count}, ${countCode(only.count!)}, ${given(cell)})`];
    }
    const element = writeField(only, visible, context, true);
    return [
      `.lines("${only.name}", ${count}, ${given(element)}${only.kind === "list" ? "" : orderOptions([only], context)})`,
    ];
  }

  #writeQueries(block: Block & { kind: "queries" }, visible: Visible): string[] {
    const kinds = [...block.kinds].map(([kind, items]) => ({ kind, ...this.#writeRecord(items, visible) }));
    const code = ["oneOf({", ...indented(kinds.map(({ kind, code }) => `${keyOf(kind)}: ${code},`)), "})"].join("\n");
    if (itemsOf([block]).some(({ isUnnamed }) => isUnnamed))
      this.context.guesses.push(`the only kinds of line are ${[...block.kinds.keys()].join(", ")}`);
    return [
      `.lines("${this.#newName("queries")}", ${this.#countOf(block)}, ${given({ code, uses: kinds.flatMap(({ uses }) => uses) })})`,
    ];
  }

  #writeTests(block: Block & { kind: "tests" }, visible: Visible): string[] {
    const [name, count] = [this.#newName("tests"), this.#countOf(block)];
    const { guesses } = this.context;
    const body = this.write(block.blocks, new Map(visible));
    this.context.guesses = guesses;
    const sums = statedSums(
      block.blocks.flatMap((inner) =>
        inner.kind === "line" ? inner.items.filter(({ kind }) => kind === "value").map((item) => item.name) : [],
      ),
      this.context,
    );
    const options = sums.length > 0 ? [`{ sum: { ${sums.join(", ")} } },`] : [];
    const steps = body.with(-1, `${body.at(-1)},`);
    return [
      [
        ".repeat(",
        ...indented([`"${name}",`, `${count},`, "(test) => test", ...indented(steps), ...options]),
        ")",
      ].join("\n"),
    ];
  }

  #writeBlock(block: Block, visible: Visible): string[] {
    if (block.kind === "line") return block.items.length > 0 ? this.#writeLine(block.items, visible) : [".blank()"];
    if (block.kind === "lines") return this.#writeLines(block, visible);
    return block.kind === "queries" ? this.#writeQueries(block, visible) : this.#writeTests(block, visible);
  }

  /** Each step follows a comment on what was guessed in it. */
  write(blocks: Block[], visible: Visible = new Map()): string[] {
    const { context } = this;
    const steps = blocks.flatMap((block) => {
      context.guesses = [];
      if (block.kind !== "line" && block.count && evaluate(block.count) !== undefined)
        context.guesses.push("the number of these lines is fixed");
      const written = this.#writeBlock(block, visible);
      const guesses = [...new Set(context.guesses)];
      this.assumptions.push(...guesses);
      return [...(guesses.length > 0 ? [`// Guessed: ${guesses.join("; ").replace(/\s/g, " ")}.`] : []), ...written];
    });
    const own = blocks.flatMap((block) => (block.kind === "line" ? block.items : []));
    const scopes = own.flatMap((item) => context.seen(item).map(({ scope }) => scope));
    return [
      ...steps,
      ...writeBounds(
        own.map(({ name }) => name),
        visible,
        scopes,
        context,
      ),
    ];
  }
}
