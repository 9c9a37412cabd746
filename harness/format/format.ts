import { type BinaryTreeOptions, binaryTreeNodes } from "./arguments/nodes.js";
import { evaluate } from "./expression.js";
import {
  checkOptions,
  type Field,
  type Fields,
  type Flat,
  int,
  type ListOptions,
  listNode,
  type OpenEnd,
  toElement,
  toNode,
  type ValueOf,
} from "./fields.js";
import type { ListNode } from "./model.js";
import {
  type Condition,
  type CountSpec,
  countOf,
  FormatError,
  type GraphNode,
  type Node,
  type Scope,
  type Step,
  type StructNode,
} from "./model.js";
import type { Random } from "./random.js";
import type { Bounds, Plan, Recipe } from "./recipe.js";
import type { GridOptions } from "./rules/grids.js";
import type { MatrixOptions } from "./tables.js";
import { gridNode, matrixNode } from "./tables.js";

type None = Record<never, never>;
type IntName<S> = { [K in keyof S]: S[K] extends number ? K : never }[keyof S] & string;
type Operator = "+" | "-" | "*" | " ";
/** An earlier field, or sums and products of them, as in `"N"`, `"N-1"`, `"M+K"` or `"2*N"`. */
type Expression<S> = IntName<S> | `${IntName<S> | number}${Operator}${string}`;
/** A number, an expression, or a function of earlier values. */
type Length<S> = number | Expression<S> | ((earlier: S) => number);
type Count<S> = Length<S> | OpenEnd;
/** Given as it is, or as a function of earlier values. */
type Given<S, F> = F | ((earlier: S) => F);
/** The same, with the element's position from 0. */
type Element<S, F> = F | ((earlier: S, position: number) => F);
type With<T, Name extends string, V> = Flat<T & Record<Name, V>>;
type EdgeOf<W> = [W] extends [never] ? { u: number; v: number } : { u: number; v: number; w: W };

interface EdgeOptions<S, W> {
  /** A third number on each edge's line, parsed as `w`. */
  weight?: Given<S, Field<W>>;
  /** The number of the first vertex. Default: 1. */
  base?: 0 | 1;
}

interface GraphOptions<S, W> extends EdgeOptions<S, W> {
  /** Default: false. */
  directed?: boolean;
  /** No loops and no repeated edges. Default: true. */
  simple?: boolean;
  /** Ignoring directions. Default: false. */
  connected?: boolean;
  /** A DAG if directed, a forest if not. Default: false. */
  acyclic?: boolean;
}

/** The type of a format's parsed input. */
export type InputOf<F> = F extends Format<infer T, infer _> ? T : never;

/** A description of an input, built up line by line. T is what it parses to; Outer is what an enclosing format has. */
export class Format<T = None, Outer = None> {
  /** @internal */
  readonly struct: StructNode;
  /** @internal */
  readonly plan: Plan;

  /** @internal */
  constructor(struct: StructNode, plan: Plan) {
    this.struct = struct;
    this.plan = plan;
  }

  /** One line of named values. A later argument may depend on the earlier ones. */
  line<A extends Fields, B extends Fields = None, C extends Fields = None>(
    first: Given<Outer & T, A>,
    second?: Given<Outer & T & ValueOf<A>, B>,
    third?: Given<Outer & T & ValueOf<A> & ValueOf<B>, C>,
  ): Format<Flat<T & ValueOf<A> & ValueOf<B> & ValueOf<C>>, Outer> {
    return this.#then({ parts: [first, second, third].filter(Boolean) as unknown as Step["parts"], endsLine: true });
  }

  /** A list on one line. Lists with the same count are parallel, and shrink together. */
  row<Name extends string, E extends Field<unknown> | Fields>(
    name: Name,
    count: Count<Outer & T>,
    element: Element<Outer & T, E>,
    options?: ListOptions<ValueOf<E>>,
  ): Format<With<T, Name, ValueOf<E>[]>, Outer> {
    return this.#add(name, listNode(count, element, "row", options as ListOptions<unknown>));
  }

  /** A list with a line for each element, which is one field or several named ones. */
  lines<Name extends string, E extends Field<unknown> | Fields>(
    name: Name,
    count: Count<Outer & T>,
    element: Element<Outer & T, E>,
    options?: ListOptions<ValueOf<E>>,
  ): Format<With<T, Name, ValueOf<E>[]>, Outer> {
    return this.#add(name, listNode(count, element, "lines", options as ListOptions<unknown>));
  }

  /** A line with each of 1 to `count` once (from 0, with `base: 0`). */
  permutation<Name extends string>(
    name: Name,
    count: Length<Outer & T>,
    options: { base?: 0 | 1 } = {},
  ): Format<With<T, Name, number[]>, Outer> {
    checkOptions(options, ["base"]);
    const { base = 1 } = options;
    const element = (scope: Scope): Field<number> => int(base, countOf(count as string, scope) - 1 + base);
    return this.#add(name, listNode(count, element, "row", { distinct: true }, { permutationFrom: base }));
  }

  /** Rows of letters with no spaces between them. */
  grid<Name extends string>(
    name: Name,
    rows: Length<Outer & T>,
    columns: number | Expression<Outer & T>,
    alphabet: string,
    options: GridOptions = {},
  ): Format<With<T, Name, string[]>, Outer> {
    return this.#add(name, gridNode(rows, columns, alphabet, options));
  }

  /** Rows of values with spaces between them. */
  matrix<Name extends string, V>(
    name: Name,
    rows: Length<Outer & T>,
    columns: Length<Outer & T>,
    cell: Given<Outer & T, Field<V>>,
    options: MatrixOptions = {},
  ): Format<With<T, Name, V[][]>, Outer> {
    return this.#add(name, matrixNode(rows, columns, cell, options));
  }

  /**
   * Lines that depend on those before them. `start` makes a state, `next` describes a line from it, and `apply` changes
   * the state by that line.
   */
  queries<Name extends string, State, E extends Field<unknown> | Fields>(
    name: Name,
    count: Count<Outer & T>,
    steps: {
      start: (earlier: Outer & T) => State;
      next: (state: State, earlier: Outer & T, position: number) => E;
      apply: (state: State, query: ValueOf<E>) => unknown;
    },
  ): Format<With<T, Name, ValueOf<E>[]>, Outer> {
    checkOptions(steps, ["start", "next", "apply"]);
    if ([steps.start, steps.next, steps.apply].some((step) => typeof step !== "function"))
      throw new FormatError("queries() needs three functions: start, next and apply");
    const { start, next, apply } = steps as unknown as NonNullable<ListNode["state"]>;
    const state: ListNode["state"] = { start, apply, next: (...args) => toNode(next(...args)) };
    return this.#add(name, { ...listNode(count, {}, "lines"), state });
  }

  /** An empty line. */
  blank(): Format<T, Outer> {
    return this.#then({ parts: [], endsLine: true });
  }

  /** Bounds a sum or a product of the fields so far: `.bound("H*W", 1e6)`, or `.bound("A+B", 1, 100)`. */
  bound(expression: Expression<Outer & T>, ...limits: [max: number] | [min: number, max: number]): Format<T, Outer> {
    const [min, max] = limits.length === 1 ? [Number.NEGATIVE_INFINITY, limits[0]] : limits;
    if (!(min <= max)) throw new FormatError(`the bound on ${expression} needs a maximum, or a minimum and a maximum`);
    const holds = (scope: Scope): boolean => {
      const value = evaluate(expression, (name) => {
        if (typeof scope[name] === "number") return scope[name];
        throw new FormatError(`the bound on ${expression} names "${name}", but no int has that name`);
      });
      return value >= min && value <= max;
    };
    const name = `${limits.length > 1 ? `${min} ≤ ` : ""}${expression} ≤ ${max}`;
    const { struct, plan } = this.require(name, holds as never);
    return new Format({ ...struct, bounds: [...(struct.bounds ?? []), { expression, min, max }] }, plan);
  }

  /** The edges of a tree, a line `u v` for each. */
  tree<Name extends string, W = never>(
    name: Name,
    vertices: IntName<Outer & T>,
    options: EdgeOptions<Outer & T, W> = {},
  ): Format<With<T, Name, EdgeOf<W>[]>, Outer> {
    checkOptions(options, ["weight", "base"]);
    return this.#add(name, graphNode(vertices, `${vertices}-1`, { ...options, connected: true, acyclic: true }));
  }

  /** The edges of a graph, a line `u v` for each. */
  graph<Name extends string, W = never>(
    name: Name,
    vertices: IntName<Outer & T>,
    edges: IntName<Outer & T>,
    options: GraphOptions<Outer & T, W> = {},
  ): Format<With<T, Name, EdgeOf<W>[]>, Outer> {
    checkOptions(options, ["directed", "simple", "connected", "acyclic", "weight", "base"]);
    return this.#add(name, graphNode(vertices, edges, options));
  }

  /** For a function: a `TreeNode`. The field holds its values from left to right, and `treeOf` makes nodes of them. */
  binaryTree<Name extends string, V>(
    name: Name,
    count: number | IntName<Outer & T>,
    value: Given<Outer & T, Field<V>>,
    options: BinaryTreeOptions = {},
  ): Format<With<With<T, Name, V[]>, `${Name}Depths`, number[]>, Outer> {
    return this.#then({ parts: [binaryTreeNodes(name, count, value, options)], endsLine: true });
  }

  /** Inputs are these fields as a function's arguments: JSON, a line for each. A count that is left out is a length. */
  asArguments(...names: (keyof T & string)[]): Format<T, Outer> {
    return new Format({ ...this.struct, notation: { names } }, this.plan);
  }

  /** Inputs are a class's two lines. `calls` is a list of `oneOf`, with a kind for each method. */
  asCalls(className: string, constructorArguments: (keyof T & string)[], calls: keyof T & string): Format<T, Outer> {
    return new Format({ ...this.struct, notation: { names: [...constructorArguments, calls], className } }, this.plan);
  }

  /**
   * Several tests in one input, each with lines of its own. `sum: { N: 200_000 }` bounds the total of their N (of a word,
   * its length). `between: ""` parts them with an empty line.
   */
  repeat<Name extends string, U>(
    name: Name,
    count: Count<Outer & T>,
    body: (test: Format<None, Outer & T>) => Format<U, Outer & T>,
    options: { sum?: { [K in keyof U | Expression<U>]?: number }; between?: string } = {},
  ): Format<With<T, Name, U[]>, Outer> {
    checkOptions(options, ["sum", "between"]);
    const { struct } = body(format() as unknown as Format<None, Outer & T>);
    const list = listNode(count, struct, "blocks", {}, { sum: options.sum as Record<string, number> });
    return this.#add(name, { ...list, between: options.between });
  }

  /**
   * A condition that every input meets. Where chance would rarely meet it, `construct` gets an input that does not and
   * returns the fields to replace.
   */
  require(
    name: string,
    holds: (input: Outer & T) => boolean,
    construct?: (input: Outer & T, random: Random) => Partial<T>,
  ): Format<T, Outer> {
    if (holds.constructor.name === "AsyncFunction") throw new FormatError(`the condition "${name}" cannot be async`);
    const condition = { name, holds, construct } as Condition;
    return new Format({ ...this.struct, conditions: [...this.struct.conditions, condition] }, this.plan);
  }

  /** Adds a named case to the plan of tests. */
  case(name: string, recipe: Recipe<T>): Format<T, Outer> {
    checkName(name, this.plan.cases);
    return new Format(this.struct, { ...this.plan, cases: [...this.plan.cases, { name, recipe }] });
  }

  /** Adds a group of tests, made within narrower bounds and validated against them. */
  group(name: string, bounds: Bounds): Format<T, Outer> {
    checkName(name, this.plan.groups);
    return new Format(this.struct, { ...this.plan, groups: [...this.plan.groups, { name, bounds }] });
  }

  /** Leaves only the cases that the plan names. */
  withoutDefaultCases(): Format<T, Outer> {
    return new Format(this.struct, { ...this.plan, defaults: false });
  }

  #add<Next>(name: string, node: Node): Format<Next, Outer> {
    return this.#then({ parts: [{ [name]: node }], endsLine: node.kind === "list" && node.layout === "row" });
  }

  #then<Next>(step: Step): Format<Next, Outer> {
    const steps = [...this.struct.steps, step];
    const names = steps.flatMap(({ parts }) =>
      parts.flatMap((part) => (typeof part === "function" ? [] : Object.keys(part))),
    );
    const repeated = names.find((name, at) => names.indexOf(name) !== at);
    if (repeated) throw new FormatError(`two fields are named "${repeated}". Rename one`);
    return new Format({ ...this.struct, steps }, this.plan);
  }
}

/** Starts the description of an input. A problem's format.ts exports one as its default. */
export function format(): Format {
  return new Format({ kind: "struct", steps: [], conditions: [] }, { cases: [], groups: [], defaults: true });
}

function graphNode(vertices: string, edges: CountSpec & string, options: GraphOptions<never, unknown>): GraphNode {
  const { base = 1, directed = false, simple = true, connected = false, acyclic = false } = options;
  const weight = options.weight && toElement(options.weight);
  return { kind: "graph", vertices, edges, base, directed, simple, connected, acyclic, weight };
}

function checkName(name: string, taken: { name: string }[]): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,59}$/u.test(name)) {
    throw new FormatError(`"${name}" becomes a file's name, so it may hold only letters, digits, - and _`);
  }
  if (taken.some((other) => other.name.toLowerCase() === name.toLowerCase()))
    throw new FormatError(`the plan names "${name}" twice. Rename one`);
}
