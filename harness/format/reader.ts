import { clip } from "../support/text.js";

/** An input that does not fit its format. Line and column count from 1. */
export class InvalidInput extends Error {
  override name = "InvalidInput";

  constructor(
    readonly line: number,
    readonly column: number,
    readonly reason: string,
  ) {
    super(`line ${line}, column ${column}: ${reason}`);
  }
}

const SPACE = 32;
const NEWLINE = 10;

/** A position in an input. When `forgiving`, line ends and blanks before them may be as an editor left them. */
export class Reader {
  at = 0;

  constructor(
    readonly text: string,
    readonly forgiving: boolean,
  ) {}

  fail(offset: number, reason: string): never {
    let line = 1;
    let lineStart = 0;
    for (let at = this.text.indexOf("\n"); at >= 0 && at < offset; at = this.text.indexOf("\n", at + 1)) {
      line++;
      lineStart = at + 1;
    }
    // A search meets thousands of these each second, and recording a stack would be most of their cost.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    const fault = new InvalidInput(line, offset - lineStart + 1, reason);
    Error.stackTraceLimit = stackTraceLimit;
    throw fault;
  }

  unexpected(wanted: string): never {
    return this.fail(this.at, `expected ${wanted}, found ${this.#describeNext()}`);
  }

  /** The run of non-blank characters here, which may be empty. */
  token(): string {
    const { text, at: start } = this;
    let end = start;
    while (end < text.length && text.charCodeAt(end) > SPACE) end++;
    this.at = end;
    return text.slice(start, end);
  }

  restOfLine(): string {
    const start = this.at;
    const end = this.text.indexOf("\n", start);
    this.at = end < 0 ? this.text.length : end;
    if (this.text[this.at - 1] === "\r" && this.at > start) this.at--;
    return this.text.slice(start, this.at);
  }

  /** Steps over the one space that comes before a value, unless the value starts its line. False if it is missing. */
  separator(): boolean {
    const { text, at } = this;
    if (at === 0 || text.charCodeAt(at - 1) === NEWLINE) return true;
    if (text.charCodeAt(at) !== SPACE) return false;
    this.at++;
    return true;
  }

  atLineEnd(): boolean {
    const at = this.#afterBlanks();
    return at >= this.text.length || this.text.charCodeAt(at) === NEWLINE;
  }

  endLine(): void {
    if (this.text.charCodeAt(this.at) === NEWLINE) this.at++;
    else if (this.forgiving && this.atLineEnd()) this.at = Math.min(this.#afterBlanks() + 1, this.text.length);
    else {
      const more = /[ \t]+(?=\S)/y;
      more.lastIndex = this.at;
      if (more.test(this.text)) this.at = more.lastIndex;
      this.unexpected("the end of the line");
    }
  }

  atEnd(): boolean {
    let { at } = this;
    while (this.forgiving && this.text.charCodeAt(at) <= SPACE) at++;
    return at >= this.text.length;
  }

  /** Steps over the next line if it is exactly this. */
  skipLine(line: string): boolean {
    const start = this.at;
    if (!this.text.startsWith(line, start)) return false;
    this.at += line.length;
    const whole = this.atLineEnd();
    if (whole) this.endLine();
    else this.at = start;
    return whole;
  }

  #afterBlanks(): number {
    let { at } = this;
    while (this.text[at] === " " || this.text[at] === "\t" || this.text[at] === "\r") at++;
    return at;
  }

  #describeNext(): string {
    const next = this.text[this.at];
    if (next === undefined) return "the end of the input";
    if (this.forgiving && this.atLineEnd()) return this.atEnd() ? "the end of the input" : "the end of the line";
    const names: Record<string, string> = {
      "\n": "the end of the line",
      " ": "an extra space",
      "\t": "a tab",
      "\r": "a carriage return",
    };
    return names[next] ?? `"${clip(this.token() || next, 30)}"`;
  }
}
