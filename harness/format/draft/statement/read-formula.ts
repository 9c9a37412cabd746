// Reads formulas out of plain maths that prose may surround.

import { type Formula, number, type Operator, operation, type Variable, variable } from "./formula.js";

const NAME = /[A-Za-z](?:[A-Za-z0-9']|_(?=[a-z]{2}|[A-Z]{3}))*/y;
const INDEX = /_\{((?:[^{}]|\{[^{}]*\})*)\}|_(\d+|[A-Za-z]{1,2}(?![a-z])|[A-Za-z])|\[([^[\]]*)\]/y;
const LENGTH = /\.(?:length|size)(?:\(\))?| ?의 (?:길이|크기|개수)/y;
const ELEMENT = / ?의 (?:모든 |각 )?원소(?:의 값|들)?|\.val\b/y;
const DEEPEST = 30;

/** Each method gives undefined, and reads nothing, where the text is not what it looks for. */
export class FormulaReader {
  #depth = 0;

  /** With `names`, NM is the product of N and M, and 2N is twice N. */
  constructor(
    readonly text: string,
    readonly names: ReadonlySet<string>,
    public at = 0,
  ) {}

  /** `pattern` is sticky. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text) ?? undefined;
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  attempt<T>(read: () => T | undefined): T | undefined {
    const { at } = this;
    const result = ++this.#depth > DEEPEST ? undefined : read();
    this.#depth--;
    if (result === undefined) this.at = at;
    return result;
  }

  formula(): Formula | undefined {
    return this.#series(/ *([+-]) */y, () => this.#series(/ *([*/]) */y, () => this.#product()));
  }

  variable(): Variable | undefined {
    const name = this.take(NAME)?.[0];
    if (!name) return undefined;
    const indexes: string[] = [];
    for (let found = this.take(INDEX) ?? this.take(ELEMENT); found; found = this.take(INDEX) ?? this.take(ELEMENT)) {
      const index = (found[1] ?? found[2] ?? found[3] ?? "i").replaceAll(" ", "");
      indexes.push(...index.split(","));
    }
    return { kind: "variable", name, indexes, isLength: this.take(LENGTH) ? true : undefined };
  }

  #series(operators: RegExp, read: () => Formula | undefined): Formula | undefined {
    let left = read();
    while (left) {
      const known: Formula = left;
      const longer: Formula | undefined = this.attempt(() => {
        const operator = this.take(operators)?.[1] as Operator | undefined;
        const right = operator && read();
        return right && operation(known, operator, right);
      });
      if (!longer) break;
      left = longer;
    }
    return left;
  }

  /** Factors that stand side by side, as in 2N and N(N-1). */
  #product(): Formula | undefined {
    const left = this.#power();
    const next = /^(\(|[A-Za-z]+)/.exec(this.text.slice(this.at, this.at + 12))?.[0];
    const right =
      left && next && (next === "(" || this.#factorsOf(next)) ? this.attempt(() => this.#product()) : undefined;
    return left && right ? operation(left, "*", right) : left;
  }

  #power(): Formula | undefined {
    return this.attempt(() => {
      const isNegative = this.take(/ *(-?) */y)![1];
      const base = this.#atom();
      const exponent = base && this.attempt(() => this.take(/\^/y) && this.#atom());
      const power = base && exponent ? operation(base, "^", exponent) : base;
      return power && isNegative ? operation(number(0), "-", power) : power;
    });
  }

  #factorsOf(name: string): string[] | undefined {
    if (this.names.has(name)) return [name];
    return name.length <= 3 && [...name].every((letter) => this.names.has(letter)) ? [...name] : undefined;
  }

  #enclosed(open: RegExp, close: RegExp): Formula | undefined {
    return this.attempt(() => {
      const inner = this.take(open) && this.formula();
      return inner && this.take(close) && inner;
    });
  }

  #atom(): Formula | undefined {
    const digits = this.take(/\d{1,400}(?!\d|\.\d)/y)?.[0];
    if (digits) return number(BigInt(digits));
    const bars = this.#enclosed(/\|/y, / *\|/y);
    if (bars) return { kind: "bars", inner: bars };
    return this.#enclosed(/[({]/y, / *[)}]/y) ?? this.#extreme() ?? this.#sum() ?? this.#named();
  }

  #extreme(): Formula | undefined {
    return this.attempt(() => {
      const operator = this.take(/(min|max) *(?:\(|lbrace|\\?\{)/y)?.[1] as Operator | undefined;
      const left = operator && this.formula();
      const right = left && this.#enclosed(/ *,/y, / *(?:\)|rbrace|\\?\})/y);
      return left && right && operation(left, operator, right);
    });
  }

  #sum(): Formula | undefined {
    return this.attempt(() => {
      const inner = this.take(/Σ *(?:[_^](?:\{[^{}]*\}|\w) *)*/y) && this.#power();
      return inner && { kind: "sum", inner };
    });
  }

  #named(): Formula | undefined {
    const found = this.variable();
    const factors = found && found.indexes.length === 0 && !found.isLength ? this.#factorsOf(found.name) : undefined;
    return factors?.map((name): Formula => variable(name)).reduce((a, b) => operation(a, "*", b)) ?? found;
  }
}

/** Undefined unless the whole text is one formula. */
export function readFormula(text: string, names: ReadonlySet<string>): Formula | undefined {
  const reader = new FormulaReader(text.trim(), names);
  const formula = reader.formula();
  return reader.at === reader.text.length ? formula : undefined;
}
