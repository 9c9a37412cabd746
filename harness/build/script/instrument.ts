// Adds counters to a compiled script. `_$count` and `_$probe` are supplied by the warm engine: see exec/warm/script/probe.ts.

import { type AnyNode, type BinaryExpression, type CallExpression, parse } from "acorn";
import { JUDGE_CODE_MARK } from "./link.js";
import { LENIENT, walk } from "./syntax.js";

/** What one counter counts. Offsets are into the script as it was. */
export interface Counter {
  at: number;
  /** It counts work: turns of a loop, calls, or elements that a built-in goes over. */
  isWork?: boolean;
  /** The statements that run only if it is reached. */
  covers?: [start: number, end: number];
}

export interface Instrumented {
  code: string;
  /** The first is not a place in the code: it holds the steps that are left. */
  counters: Counter[];
}

const COMPARISON = /^([<>]=?|[!=]==?)$/;
/** Built-ins, by what their cost goes with. Those that take a callback are counted through its calls. */
const COSTS_RECEIVER = /^(shift|unshift|splice|sort|toSorted|reverse|fill|copyWithin|clear|localeCompare)$/;
const COSTS_RESULT =
  /^(slice|substring|substr|concat|join|split|repeat|from|keys|values|entries|flat|pad(Start|End)|replace(All)?|to(Reversed|Spliced|LowerCase|UpperCase)|with|stringify)$/;
const COSTS_POSITION = /^(includes|indexOf|lastIndexOf|startsWith|endsWith)$/;
const SIZED_CLASS = /^(\w*Array|Map|Set)$/;

interface Insertion {
  at: number;
  text: string;
  /** At one offset, ends come first, the innermost leading; then starts, the outermost leading. */
  order: number;
  /** Where the old text goes on, if some of it is replaced. */
  resume?: number;
}

class Instrumenter {
  readonly counters: Counter[] = [{ at: 0 }];
  readonly insertions: Insertion[] = [];
  /** A loop's own test says nothing new, and a wrapped part of an optional chain would no longer be skipped. */
  readonly #leftAlone = new Set<AnyNode | null | undefined>();

  constructor(readonly notesComparisons: boolean) {}

  /** A node must be visited before its children. */
  visit(node: AnyNode): void {
    if (node.type === "ForStatement") this.#leftAlone.add(node.test);
    if (node.type === "ChainExpression") this.#leaveChain(node.expression);
    if (this.#leftAlone.has(node)) return;
    if ("params" in node) this.#function(node, node.body);
    else if (/^(For(In|Of)?|While|DoWhile)Statement$/.test(node.type) && "body" in node) {
      const body = node.body as AnyNode;
      this.#wrap(body, `{${this.#step(node, body)};`, "}");
    } else if (node.type === "IfStatement") {
      const otherwise = node.alternate ? "" : `else{${this.#tick(node)}}`;
      this.#wrap(node.consequent, `{${this.#tick(node, [node.consequent])};`, `}${otherwise}`);
      if (node.alternate) this.#wrap(node.alternate, `{${this.#tick(node, [node.alternate])};`, "}");
    } else if (node.type === "SwitchCase" && node.consequent[0])
      this.#insert(node.consequent[0].start, `;${this.#tick(node, node.consequent)};`);
    else this.#expression(node);
  }

  #expression(node: AnyNode): void {
    const branches = node.type === "ConditionalExpression" ? [node.consequent, node.alternate] : [];
    for (const branch of node.type === "LogicalExpression" ? [node.right] : branches)
      this.#wrap(branch, `(${this.#tick(branch)},`, ")");
    if (node.type === "BinaryExpression" && this.notesComparisons) this.#comparison(node);
    if (node.type === "CallExpression") this.#call(node);
    if (node.type === "SpreadElement") this.#meter("whole", node.argument);
    if (node.type === "NewExpression" && node.callee.type === "Identifier" && SIZED_CLASS.test(node.callee.name))
      this.#meter("whole", node);
  }

  #function(node: AnyNode, body: AnyNode): void {
    if (body.type === "BlockStatement") {
      const directive = body.body.findLast((statement) => "directive" in statement);
      this.#insert(directive?.end ?? body.start + 1, `;${this.#step(node, body)};`);
    } else this.#wrap(body, `(${this.#step(node)},`, ")");
  }

  /** `a < b` becomes `note(a, b) < right`, where `note` gives back `a` and keeps `b`. */
  #comparison(node: BinaryExpression): void {
    const { left, right, operator } = node;
    const isOfType = (side: AnyNode): boolean =>
      (side.type === "UnaryExpression" && /typeof|void/.test(side.operator)) || ("raw" in side && side.raw === "null");
    if (!COMPARISON.test(operator) || isOfType(left) || isOfType(right)) return;
    this.#wrap(node, ` _$probe.note(${this.#add({ at: node.start })},`, `) ${operator} _$probe.right `);
    this.#insert(left.end, ",", right.start);
  }

  #call(node: CallExpression): void {
    const { callee } = node;
    if (callee.type === "Identifier" && callee.name === "Array") this.#meter("whole", node);
    if (callee.type !== "MemberExpression" || callee.computed || callee.object.type === "Super") return;
    const { name, start } = callee.property as { name: string; start: number };
    if (COSTS_RECEIVER.test(name)) this.#meter("whole", callee.object, start);
    if (COSTS_RESULT.test(name)) this.#meter("whole", node, start);
    if (COSTS_POSITION.test(name) && callee.property.type === "Identifier")
      this.#meter("searched", callee.object, start);
  }

  #leaveChain(node: AnyNode): void {
    for (let link = node; link.type === "CallExpression" || link.type === "MemberExpression"; ) {
      this.#leftAlone.add(link);
      link = link.type === "CallExpression" ? link.callee : link.object;
    }
  }

  #meter(how: "whole" | "searched", node: AnyNode, at = node.start): void {
    this.#wrap(node, ` _$probe.${how}(${this.#add({ at, isWork: true })},`, ")");
  }

  #tick(node: AnyNode, covered: AnyNode[] = [], isWork?: boolean): string {
    const statements = covered.flatMap((part): AnyNode[] => (part.type === "BlockStatement" ? part.body : [part]));
    // Code that only throws is not meant to run.
    const counts = statements.length > 0 && !/Throw|Empty/.test(statements[0]!.type);
    const covers: Counter["covers"] = counts ? [statements[0]!.start, statements.at(-1)!.end - 1] : undefined;
    return `_$count[${this.#add({ at: node.start, isWork, covers })}]++`;
  }

  #step(node: AnyNode, body?: AnyNode): string {
    return `${this.#tick(node, body && [body], true)},--_$count[0]<0&&_$probe.stop()`;
  }

  #add(counter: Counter): number {
    return this.counters.push(counter) - 1;
  }

  #wrap({ start, end }: AnyNode, before: string, after: string): void {
    this.#insert(start, before);
    this.insertions.push({ at: end, text: after, order: -this.insertions.length });
  }

  #insert(at: number, text: string, resume?: number): void {
    this.insertions.push({ at, text, order: this.insertions.length, resume });
  }
}

/** The same program, counting its steps and branches and, if asked, noting what it compares. Throws if it cannot be parsed. */
export function instrument(script: string, notesComparisons: boolean): Instrumented {
  const instrumenter = new Instrumenter(notesComparisons);
  const [own] = script.split(`\n${JUDGE_CODE_MARK}\n`, 1);
  for (const { node } of walk(parse(own!, { ecmaVersion: "latest", preserveParens: true, ...LENIENT })))
    instrumenter.visit(node);
  let [code, copied] = ["", 0];
  for (const { at, text, resume = at } of instrumenter.insertions.sort((a, b) => a.at - b.at || a.order - b.order)) {
    code += script.slice(copied, at) + text;
    copied = resume;
  }
  return { code: code + script.slice(copied), counters: instrumenter.counters };
}
