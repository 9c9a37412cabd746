import { clip } from "../support/text.js";
import { boundLabel } from "./bound-label.js";
import { findGraphFault } from "./graph-rules.js";
import { ruleChecker } from "./list-rules.js";
import {
  amountIn,
  countOf,
  type Edge,
  elementsOf,
  type GraphNode,
  type IndexNode,
  indexRange,
  innerScope,
  isAmong,
  isOpen,
  type ListNode,
  type Narrowing,
  type Node,
  notAField,
  resolve,
  type ScalarNode,
  type Scope,
  type StructNode,
  type WordNode,
} from "./model.js";
import { InvalidInput, Reader } from "./reader.js";
import { findUnmatched } from "./rules/brackets.js";
import { isPrime } from "./rules/primes.js";
import { fillTemplate, splitByTemplate } from "./template.js";

export interface ParseOptions {
  /** Accept CRLF, blanks at line ends, and a last newline that is missing or repeated. */
  forgiving?: boolean;
  group?: { name: string; bounds: Narrowing };
  /** Shown each number, and each length that is not stated, with its bounds. */
  onValue?: (field: string, value: Numeric, min: Numeric, max: Numeric) => void;
}

type Numeric = number | bigint;

const INTEGER = /^(0|-?[1-9]\d*)$/;
const DECIMAL = /^(?!-[0.]*$)-?(?:0|[1-9]\d*)(?:\.(\d+))?$/;

export class Parser extends Reader {
  readonly #onValue: ParseOptions["onValue"];
  readonly #group: ParseOptions["group"];
  /** The field being read, its position in its list, and the function that described it: for messages. */
  #name = "";
  #position = -1;
  #origin: unknown;
  #givenLabel: string | undefined;

  constructor(text: string, { forgiving = false, group, onValue }: ParseOptions) {
    super(text, forgiving);
    this.#group = group;
    this.#onValue = onValue;
  }

  struct(node: StructNode, outer: Scope, value: Scope = {}): Scope {
    const start = this.at;
    const scope = innerScope(outer);
    const origin = this.#origin;
    for (const { parts, endsLine } of node.steps) {
      for (const part of parts) {
        const fields = resolve(part, scope);
        for (const name in fields) {
          this.#name = name;
          this.#position = -1;
          this.#origin = typeof part === "function" || endsLine ? part : origin;
          value[name] = scope[name] = this.#node(fields[name]!, scope);
        }
      }
      if (endsLine) this.endLine();
    }
    for (const { name, holds } of node.conditions)
      if (!holds(scope)) this.fail(start, `the condition "${name}" does not hold`);
    return value;
  }

  /** Reads the whole text as one field. Messages call it `label`. */
  field(node: Node, scope: Scope, name: string, label: string): unknown {
    this.#name = name;
    this.#givenLabel = label;
    const value = this.#node(node, scope);
    return this.atEnd() ? value : this.fail(0, `${label} holds a blank or a line break`);
  }

  #node(node: Node, scope: Scope): unknown {
    switch (node.kind) {
      case "struct":
        return node.template ? this.#patterned(node, scope) : this.struct(node, scope);
      case "list":
        return this.#list(node, scope);
      case "graph":
        return this.#graph(node, scope);
      case "word":
        return this.#word(node, scope);
      case "variants": {
        const kind = this.#scalar({ kind: "choice", options: Object.keys(node.variants) }, scope) as string;
        return this.struct(node.variants[kind]!, scope, { kind });
      }
      default:
        return this.#scalar(node, scope);
    }
  }

  #patterned(node: StructNode, scope: Scope): Scope {
    const template = node.template!;
    const token = this.#token(template.source.includes(" "));
    const [start, label] = [this.at - token.length, this.#label()];
    const fail = (reason: string): never => this.fail(start, `${label} is "${clip(token, 30)}", ${reason}`);
    const texts = splitByTemplate(template, token) ?? fail(`which does not have the pattern ${template.source}`);
    // Each field is read as a line of its own.
    const steps = Object.entries(node.steps[0]!.parts[0]!).map(([name, field]) => ({
      parts: [{ [name]: field }],
      endsLine: true,
    }));
    try {
      const inner = new Parser(`${texts.join("\n")}\n`, { group: this.#group, onValue: this.#onValue });
      const value = inner.struct({ kind: "struct", steps, conditions: [] }, scope);
      if (fillTemplate(template, texts) === token) return value;
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      fail(`in which ${error.reason}`);
    }
    return fail(`which should be written "${clip(fillTemplate(template, texts), 30)}"`);
  }

  #label(): string {
    return this.#position < 0 ? (this.#givenLabel ?? this.#name) : `${this.#name}[${this.#position + 1}]`;
  }

  #token(hasSpaces = false): string {
    if (!this.separator() || !(this.text.charCodeAt(this.at) > 32)) this.unexpected(this.#label());
    if (!hasSpaces) return this.token();
    const [start, line] = [this.at, this.restOfLine().trimEnd()];
    this.at = start + line.length;
    return line;
  }

  /** Most of any large input goes through here, so the common case makes no string. */
  #integer(): number {
    const before = this.at;
    const { text } = this;
    if (this.separator()) {
      const negative = text.charCodeAt(this.at) === 45;
      const first = negative ? this.at + 1 : this.at;
      let at = first;
      let value = 0;
      for (let digit = text.charCodeAt(at) - 48; digit >= 0 && digit <= 9; digit = text.charCodeAt(++at) - 48)
        value = value * 10 + digit;
      const plain = text.charCodeAt(first) !== 48 || (at === first + 1 && !negative);
      if (at > first && at - first < 16 && plain && !(text.charCodeAt(at) > 32)) {
        this.at = at;
        return negative ? -value : value;
      }
    }
    this.at = before;
    return Number(this.#integerToken());
  }

  #integerToken(): string {
    const token = this.#token();
    if (INTEGER.test(token)) return token;
    return this.#reject(/^[+-]?\d+$/.test(token) ? "which has a needless sign or zero" : "not an integer");
  }

  #scalar(node: ScalarNode, scope: Scope): unknown {
    switch (node.kind) {
      case "int":
        return this.#within(this.#integer(), node.min, node.max, node);
      case "bigint":
        return this.#within(BigInt(this.#integerToken()), node.min, node.max, node);
      case "index":
        return this.#within(this.#integer(), ...indexRange(node, scope), node);
      case "decimal": {
        const token = this.#token();
        const match = DECIMAL.exec(token) ?? this.#reject("not a plain decimal");
        if ((match[1]?.length ?? 0) > node.places) this.#reject(`with more than ${node.places} digits after the point`);
        return this.#within(Number(token), node.min, node.max, node);
      }
      case "choice": {
        const token = this.#token();
        return (
          node.options.find((option) => String(option) === token) ??
          this.#reject(`not one of ${node.options.join(", ")}`)
        );
      }
      case "among": {
        const token = this.#token();
        const value = [Number(token), token].find((reading) => String(reading) === token && isAmong(node, reading));
        return value ?? this.#reject("which is not among the values that the earlier queries have left");
      }
      default:
        throw notAField(`"${this.#name}"`, node);
    }
  }

  #within<T extends Numeric>(value: T, min: Numeric, max: Numeric, node: ScalarNode): T {
    const signed = "signed" in node && node.signed;
    const size = signed && value < 0 ? -value : value;
    if (size < min || size > max) {
      const side = size < min ? "min" : "max";
      const label = node.kind === "index" ? indexLabel(node, side, max) : boundLabel(this.#origin, this.#name, side);
      const bound = `${label ? `${label} = ` : ""}${side === "min" ? min : max}`;
      this.#reject(`${signed ? "with a magnitude " : ""}${side === "min" ? "below" : "above"} ${bound}`);
    }
    if ("prime" in node && !isPrime(size)) this.#reject("which is not prime");
    if (node.kind !== "index") this.#onValue?.(this.#name, size, min, max);
    const narrow = this.#group?.bounds[this.#name];
    if (narrow && (size < narrow[0] || size > narrow[1]))
      this.#reject(`outside ${narrow[0]} to ${narrow[1]}, the bounds of the group "${this.#group!.name}"`);
    return value;
  }

  /** Fails on the token that was just read. */
  #reject(reason: string): never {
    let start = this.at;
    while (this.text.charCodeAt(start - 1) > 32) start--;
    const token = clip(this.text.slice(start, this.at), 30);
    return this.fail(start, `${this.#label()} is ${/^-?[\d.]+$/.test(token) ? token : `"${token}"`}, ${reason}`);
  }

  #word(node: WordNode, scope: Scope): string {
    const { length } = node;
    const [min, max] = isOpen(length) ? [length.min, length.max] : [countOf(length, scope), countOf(length, scope)];
    if (min === 0 && (max === 0 || this.text[this.at] === "\n" || (!node.wholeLine && this.atLineEnd()))) return "";
    if (node.wholeLine && !this.separator()) this.unexpected(this.#label());
    let word = node.wholeLine ? this.restOfLine() : this.#token();
    const start = this.at - word.length;
    if (this.forgiving && (word.length > max || !node.letters.includes(" ")))
      word = word.trimEnd().padEnd(word.length > max && node.letters.includes(" ") ? min : 0);
    const stray = word.search(strayLetter(node));
    if (stray >= 0)
      this.fail(start + stray, `${this.#label()} holds "${word[stray]}", which is not in "${node.alphabet}"`);
    if (word.length < min || word.length > max) {
      const wanted =
        min === max ? `not ${typeof length === "string" ? `${length} = ` : ""}${min}` : `outside ${min} to ${max}`;
      this.fail(start, `${this.#label()} has length ${word.length}, ${wanted}`);
    }
    const unmatched = node.balanced ? findUnmatched(word, node.letters) : -1;
    if (unmatched >= 0) this.fail(start + unmatched, `in ${this.#label()}, this "${word[unmatched]}" has no partner`);
    if (min < max) this.#onValue?.(`the length of ${this.#name}`, word.length, min, max);
    return word;
  }

  #list(node: ListNode, scope: Scope): unknown[] {
    const { count, layout, rules } = node;
    const name = this.#name;
    const origin = typeof node.element === "function" ? node.element : this.#origin;
    const elementAt = elementsOf(node, scope);
    const length = isOpen(count) ? undefined : countOf(count, scope);
    const check = rules.distinctBy || rules.sortedBy || rules.sum ? ruleChecker(node, name) : undefined;
    const items: unknown[] = [];
    const listStart = this.at;
    while (length === undefined ? !this.#ends(node, name, items.length) : items.length < length) {
      if (node.between !== undefined && items.length > 0 && !this.skipLine(node.between))
        this.unexpected(node.between ? `the line "${node.between}"` : "an empty line");
      const start = this.text[this.at] === " " ? this.at + 1 : this.at;
      this.#name = name;
      this.#position = items.length;
      this.#origin = origin;
      const item = this.#node(elementAt(items.length, items[items.length - 1]), scope);
      if (layout === "lines") this.endLine();
      const fault = check?.(item, items.length);
      if (fault) this.fail(start, fault);
      items.push(item);
    }
    const fault = rules.whole?.fault(items, scope);
    if (fault) this.fail(listStart, `${name} ${fault}`);
    if (isOpen(count)) this.#onValue?.(`the length of ${name}`, items.length, count.min, count.max);
    for (const [field, limit] of this.#onValue ? Object.entries(rules.sum ?? {}) : []) {
      const total = items.reduce<number>((sum, item) => sum + amountIn(item as Scope, field), 0);
      this.#onValue?.(`the sum of ${field}`, total, total, limit);
    }
    return items;
  }

  /** Whether a list of open length ends here. */
  #ends({ count, layout }: ListNode, name: string, length: number): boolean {
    if (!isOpen(count)) return true;
    const start = this.at;
    const { sentinel, min, max } = count;
    let ended = layout === "row" ? this.atLineEnd() : this.atEnd();
    if (sentinel !== undefined) {
      if (ended) this.unexpected(`"${sentinel}", which ends ${name}`);
      ended = layout === "row" ? this.separator() && this.token() === sentinel : this.skipLine(sentinel);
      if (!ended) this.at = start;
    }
    if (ended && length < min) this.fail(start, `${name} has ${length} elements, fewer than ${min}`);
    if (!ended && length === max) this.fail(start, `${name} has more than ${max} elements`);
    return ended;
  }

  #graph(node: GraphNode, scope: Scope): Edge[] {
    const name = this.#name;
    const start = this.at;
    const vertex: IndexNode = { kind: "index", of: node.vertices, base: node.base, from: undefined, to: undefined };
    const [first, last] = indexRange(vertex, scope);
    const weight = node.weight && resolve(node.weight, scope);
    const edges: Edge[] = [];
    this.#position = -1;
    this.#origin = node.weight;
    for (let count = countOf(node.edges, scope); count > 0; count--) {
      this.#name = "u";
      const u = this.#within(this.#integer(), first, last, vertex);
      this.#name = "v";
      const v = this.#within(this.#integer(), first, last, vertex);
      this.#name = "w";
      edges.push(weight ? { u, v, w: this.#node(weight, scope) } : { u, v });
      this.endLine();
    }
    const fault = findGraphFault(node, countOf(node.vertices, scope), edges);
    if (!fault) return edges;
    let at = start;
    for (let edge = 0; edge < (fault.edge ?? 0); edge++) at = this.text.indexOf("\n", at) + 1;
    return this.fail(at, `in ${name}, ${fault.reason}`);
  }
}

function indexLabel(node: IndexNode, side: "min" | "max", max: Numeric): string | undefined {
  if (side === "min" || max === node.to) return undefined;
  return node.base === 1 ? node.of : `${node.of} - 1`;
}

const strayPatterns = new WeakMap<string[], RegExp>();

function strayLetter({ letters }: WordNode): RegExp {
  if (!strayPatterns.has(letters))
    strayPatterns.set(letters, new RegExp(`[^${letters.join("").replace(/[\\\]^-]/g, "\\$&")}]`));
  return strayPatterns.get(letters)!;
}
