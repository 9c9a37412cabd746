// Writes a format.ts for a function or a class, from its signature and its cases. Every guess is also put in words.

import { append } from "../../../support/collections.js";
import type { Json } from "../../../support/json-values.js";
import { CannotDraft, describeRange } from "../guess.js";
import { type Draft, draftOf } from "../source.js";
import { Constraints, type StatementText } from "../statement/constraints.js";
import { type Stated, statedOf } from "../statement/parameter.js";
import { fullLengthsFor, type Guess, guessScalar, lengthsFor } from "./fields.js";
import { type Column, guessField, guessList, guessTree, type Sizes } from "./lists.js";

const ADDS = /^(push|add|enqueue|insert|offer)/i;
const REMOVES = /^(pop|dequeue|poll|shift)/i;
const WORKS_WHEN_EMPTY = /empty|size|length|full|count/i;

/** The sizes that sites usually allow, for a list and for a side of a table. */
const LARGE_LENGTH = 100_000;
const LARGE_SIDE = 300;

export interface Typed {
  name: string;
  parameters: { name: string; type: string }[];
}

const isList = ({ type, examples }: Column): boolean =>
  examples.length > 0 ? examples.every(Array.isArray) : /\[\]$|Node$/.test(type);

const mayBeTable = ({ type, examples }: Column): boolean =>
  examples.length > 0
    ? examples.some((list) => Array.isArray(list) && list.some((row) => Array.isArray(row) || typeof row === "string"))
    : /\[\]\[\]$|^string\[\]$/.test(type);

/** Not a single letter. */
const isText = ({ type, examples }: Column): boolean =>
  examples.length > 0
    ? examples.every((value) => typeof value === "string") && examples.some((value) => `${value}`.length !== 1)
    : type === "string";

/** Each parameter with its examples. A case may have more values than the signature has names, and fewer. */
function columnsOf(parameters: Typed["parameters"], cases: Json[][], constraints?: Constraints): Column[] {
  return Array.from({ length: cases[0]?.length ?? parameters.length }, (_, at) => {
    const { name = "", type = "any" } = parameters[at] ?? {};
    const examples = cases.flatMap((values) => (at < values.length ? [values[at]!] : []));
    return {
      name: /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && name !== "kind" ? name : `argument${at + 1}`,
      type,
      examples,
      stated: constraints && statedOf(constraints, { name, type, examples }),
    };
  });
}

class Drafter implements Sizes {
  readonly steps: string[] = [];
  readonly assumptions: string[] = [];
  /** Each count's value in each case. */
  readonly #counts = new Map<string, number[]>();

  readonly longest: number | undefined;

  constructor(
    readonly columns: Column[],
    goesBeyondSamples = false,
  ) {
    if (goesBeyondSamples) this.longest = columns.some(mayBeTable) ? LARGE_SIDE : LARGE_LENGTH;
  }

  add(name: string, guess: () => Guess): void {
    try {
      const { code, words } = guess();
      this.steps.push(`// Guessed: ${name} is ${words.replace(/\s/g, " ")}.`);
      this.steps.push(code.startsWith(".") ? code : `.line({ ${name}: ${code} })`);
      this.assumptions.push(`${name}: ${words}`);
    } catch (error) {
      throw error instanceof CannotDraft ? new CannotDraft(`${name} ${error.message}`) : error;
    }
  }

  /** Lists and texts come first, as a number may be the length of one, or a position in it. */
  addColumns(): void {
    for (const column of this.columns.filter(isList))
      this.add(column.name, () => (column.type === "TreeNode" ? guessTree : guessList)(column, this));
    for (const { name, examples, stated } of this.columns.filter(isText))
      this.add(name, () => guessScalar(examples, "string", stated, this.countFor(name, examples as string[], stated)));
    for (const column of this.columns.filter(
      (other) => !isList(other) && !isText(other) && !this.#counts.has(other.name),
    ))
      this.add(column.name, () => this.#guessValue(column));
  }

  countFor(name: string, lists: { length: number }[], stated?: Stated): string {
    const lengths = lists.map(({ length }) => length);
    // That two lengths are equal in one small case means little.
    const isSame = (other: Json[]): boolean =>
      (lengths.length > 1 || lengths[0]! > 2) && other.join() === lengths.join();
    const known = [...this.#counts].find(([, values]) => isSame(values))?.[0];
    const count =
      known ?? this.columns.find((column) => !isList(column) && isSame(column.examples))?.name ?? `${name}Length`;
    const [least, most] = fullLengthsFor(lists, this.longest, stated);
    // The type of a node allows for none.
    const mayBeEmpty =
      lists.length === 0 && this.columns.some((column) => column.name === name && column.type.endsWith("Node"));
    if (!known) this.#declare(count, lengths, mayBeEmpty ? 0 : least, most);
    return count;
  }

  indexFor(numbers: Json[][]): { of: string; base: number } | undefined {
    const base = numbers.flat().includes(0) ? 0 : 1;
    const holds = ({ examples, name }: Column): boolean =>
      /^(n|N|num[A-Z]\w*)$/.test(name) &&
      numbers.every((list, at) =>
        list.every((item) => Number.isInteger(item) && Number(item) >= 0 && Number(item) < Number(examples[at]) + base),
      );
    const column = this.columns.find(holds);
    if (!column) return undefined;
    const values = column.examples as number[];
    if (!this.#counts.has(column.name))
      this.#declare(
        column.name,
        values,
        1,
        lengthsFor(
          values.map((length) => ({ length })),
          this.longest,
        )[1],
      );
    return { of: column.name, base };
  }

  #declare(name: string, values: number[], min: number, max: number): void {
    this.#counts.set(name, values);
    this.add(name, () => ({ code: `int(${min}, ${max})`, words: describeRange(min, max) }));
  }

  #guessValue({ name, type, examples, stated }: Column): Guess {
    const tree = this.columns.find((column) => column.type === "TreeNode" && isList(column));
    if (type === "TreeNode" && tree)
      return { code: `.line((input) => ({ ${name}: among(input.${tree.name}) }))`, words: `a node of ${tree.name}` };
    const [count, lengths] = [...this.#counts][0] ?? [];
    const isWithin = examples.every(
      (value, at) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= Number(lengths?.[at]),
    );
    if (count && isWithin && stated?.max === undefined && /^[kKnm]$/.test(name) && !/^(string|boolean)/.test(type))
      return { code: `.line((input) => ({ ${name}: int(1, Math.max(1, input.${count})) }))`, words: `1 to ${count}` };
    return guessScalar(examples, type, stated);
  }

  finish(last: string, constraints: Constraints | undefined): Draft {
    return draftOf([...this.steps, last], this.assumptions, constraints?.unused ?? []);
  }
}

const namesOf = (columns: Column[]): string => columns.map(({ name }) => `"${name}"`).join(", ");

export interface DraftSettings {
  /** It is for timing a solution, and not for comparing it with a brute force. */
  goesBeyondSamples?: boolean;
  statement?: StatementText;
}

function constraintsOn(signatures: Typed[], { statement }: DraftSettings): Constraints | undefined {
  const names = signatures.flatMap(({ parameters }) => parameters.map(({ name }) => name));
  return statement?.constraints ? new Constraints(statement, new Set(names)) : undefined;
}

/** Throws CannotDraft. */
export function draftArguments(signature: Typed, cases: Json[][], settings: DraftSettings = {}): Draft {
  const constraints = constraintsOn([signature], settings);
  const drafter = new Drafter(columnsOf(signature.parameters, cases, constraints), settings.goesBeyondSamples);
  drafter.addColumns();
  return drafter.finish(`.asArguments(${namesOf(drafter.columns)})`, constraints);
}

/** The methods that no case calls while nothing has been added, if the class is one that things are added to. */
function methodsNeedingElements(methods: Map<string, Column[]>, cases: string[][]): string[] {
  if (![...methods.keys()].some((name) => ADDS.test(name))) return [];
  const needing = new Set(
    [...methods].flatMap(([name, columns]) => (columns.length > 0 || WORKS_WHEN_EMPTY.test(name) ? [] : name)),
  );
  for (const names of cases) {
    let size = 0;
    for (const name of names) {
      if (size <= 0) needing.delete(name);
      size += Number(ADDS.test(name)) - Number(REMOVES.test(name));
    }
  }
  return [...needing];
}

/** `signatures` are the constructor's and then the methods'. Throws CannotDraft. */
export function draftCalls(
  [made, ...signatures]: [Typed, ...Typed[]],
  cases: [string[], Json[][]][],
  settings: DraftSettings = {},
): Draft {
  const constraints = constraintsOn([made, ...signatures], settings);
  const drafter = new Drafter(
    columnsOf(
      made.parameters,
      cases.map(([, lists]) => lists[0]!),
      constraints,
    ),
  );
  drafter.addColumns();
  const examples = new Map<string, Json[][]>(cases.length > 0 ? [] : signatures.map(({ name }) => [name, []]));
  for (const [names, lists] of cases)
    for (let at = 1; at < names.length; at++) append(examples, names[at]!, lists[at]!);
  const parametersOf = (method: string): Typed["parameters"] =>
    signatures.find(({ name }) => name === method)?.parameters ?? [];
  const methods = new Map(
    [...examples].map(([name, lists]) => [name, columnsOf(parametersOf(name), lists, constraints)]),
  );
  if (methods.size === 0) throw new CannotDraft("no method is called");
  const needing = methodsNeedingElements(
    methods,
    cases.map(([names]) => names.slice(1)),
  );
  const mostCalls = settings.goesBeyondSamples ? LARGE_LENGTH : 200;
  drafter.add("callCount", () => ({ code: `int(1, ${mostCalls})`, words: describeRange(1, mostCalls) }));
  drafter.add("calls", () => {
    const kinds = [...methods].map(([method, columns]) => {
      const guesses = columns.map(({ name, type, examples, stated }) => ({
        name,
        ...guessField(examples, type, stated),
      }));
      const condition = needing.includes(method);
      return {
        code: `${JSON.stringify(method)}: ${condition ? "state.size > 0 && " : ""}{ ${guesses.map(({ name, code }) => `${name}: ${code}`).join(", ")} }`,
        words: `${method}(${guesses.map(({ words }) => words).join(", ")})${condition ? " unless it is empty" : ""}`,
      };
    });
    const apply = `(state, { kind }) => (state.size = Math.max(0, state.size + Number(${ADDS}.test(kind)) - Number(${REMOVES}.test(kind))))`;
    return {
      code: `.queries("calls", "callCount", { start: () => ({ size: 0 }), next: (state) => oneOf({ ${kinds.map(({ code }) => code).join(", ")} }), apply: ${apply} })`,
      words: `in any order, ${kinds.map(({ words }) => words).join("; ")}`,
    };
  });
  return drafter.finish(`.asCalls("${made.name}", [${namesOf(drafter.columns)}], "calls")`, constraints);
}
