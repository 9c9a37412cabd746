const INTEGER = /^-?(0|[1-9]\d*)$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
const TOKEN = /[ \t-\r]*([^ \t-\r]*)/y;

const quoted = (token: string): string => JSON.stringify(token.length > 40 ? `${token.slice(0, 39)}…` : token);

/**
 * Reads white-space-separated tokens. On a solution's output, anything malformed or out of range is WA with a reason; on
 * the answer, it is JE. `name` is what the reason calls the value.
 */
export class TokenReader {
  #text = "";
  #at = 0;
  readonly #more: () => string | undefined;
  readonly #refuse: (reason: string) => never;

  /** @internal */
  constructor(more: () => string | undefined, refuse: (reason: string) => never) {
    this.#more = more;
    this.#refuse = refuse;
  }

  /** The next token, which must be one of `allowed` if any are given. */
  word<const T extends string>(...allowed: T[]): [T] extends [never] ? string : T;
  word(...allowed: string[]): string {
    const wanted = allowed.length > 0 ? allowed.map(quoted).join(" or ") : "a word";
    const token = this.#take(wanted);
    return allowed.length === 0 || allowed.includes(token)
      ? token
      : this.#refuse(`expected ${wanted}, found ${quoted(token)}`);
  }

  int(min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER, name = "an integer"): number {
    return this.#within(this.#matching(INTEGER, name), Number, min, max, name);
  }

  ints(count: number, min?: number, max?: number, name?: string): number[] {
    const values: number[] = [];
    while (values.length < count) values.push(this.int(min, max, name));
    return values;
  }

  bigint(min?: bigint, max?: bigint, name = "an integer"): bigint {
    return this.#within(this.#matching(INTEGER, name), BigInt, min, max, name);
  }

  /** A finite number in decimal notation. */
  number(min = -Number.MAX_VALUE, max = Number.MAX_VALUE, name = "a number"): number {
    return this.#within(this.#matching(DECIMAL, name), Number, min, max, name);
  }

  /** From the next token to the end of its line, without blanks at the end. */
  line(): string {
    const start = this.#take("a line");
    while (!this.#text.includes("\n", this.#at) && this.#fill());
    const end = this.#text.indexOf("\n", this.#at);
    const rest = this.#text.slice(this.#at, end < 0 ? undefined : end);
    this.#at += rest.length;
    return (start + rest).trimEnd();
  }

  /** The next token, without taking it. Undefined at the end. */
  peek(): string | undefined {
    for (;;) {
      TOKEN.lastIndex = this.#at;
      const token = TOKEN.exec(this.#text)![1]!;
      const end = TOKEN.lastIndex;
      this.#at = end - token.length;
      // A token at the very end of what has arrived may have more to come.
      if (end < this.#text.length || !this.#fill()) return token || undefined;
    }
  }

  #fill(): boolean {
    const more = this.#more();
    if (more === undefined) return false;
    this.#text = this.#text.slice(this.#at) + more;
    this.#at = 0;
    return true;
  }

  #take(wanted: string): string {
    const token = this.peek() ?? this.#refuse(`expected ${wanted}, found the end of the output`);
    this.#at += token.length;
    return token;
  }

  #matching(pattern: RegExp, name: string): string {
    const token = this.#take(name);
    const wellFormed = token.length <= 100_000 && pattern.test(token) && !(pattern === INTEGER && token === "-0");
    return wellFormed ? token : this.#refuse(`expected ${name}, found ${quoted(token)}`);
  }

  #within<T extends number | bigint>(
    token: string,
    parse: (token: string) => T,
    min: T | undefined,
    max: T | undefined,
    name: string,
  ): T {
    const value = parse(token);
    if (min !== undefined && value < min) this.#refuse(`${name} is ${quoted(token)}, below ${min}`);
    if (max !== undefined && value > max) this.#refuse(`${name} is ${quoted(token)}, above ${max}`);
    return value;
  }
}
