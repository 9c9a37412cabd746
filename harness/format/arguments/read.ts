// Checks a function's arguments against their format. Numbers, words and graphs are checked by the parser of lines.

import { isListOfCalls, type Json, NotJson, parseArguments } from "../../support/json-values.js";
import { nodesOfLevels } from "../../support/level-order.js";
import { plural } from "../../support/text.js";
import { describeNotJson, showValue } from "../../support/value-text.js";
import { ruleChecker } from "../list-rules.js";
import {
  countOf,
  elementsOf,
  type GraphNode,
  innerScope,
  isOpen,
  type ListNode,
  type Node,
  resolve,
  type Scope,
  type StructNode,
} from "../model.js";
import { type ParseOptions, Parser } from "../parse-lines.js";
import { InvalidInput, Reader } from "../reader.js";
import { hiddenCount } from "./counts.js";
import { completeDepths, flatten } from "./trees.js";

/** Throws InvalidInput. */
export function readArguments(struct: StructNode, text: string, options: ParseOptions): Scope {
  return new ArgumentReader(text, options).read(struct);
}

class ArgumentReader {
  /** The position of the value being read, among the lines that are not blank. */
  #line = 0;

  constructor(
    readonly text: string,
    readonly options: ParseOptions,
  ) {}

  read(struct: StructNode): Scope {
    const { names, className } = struct.notation!;
    const values = this.#values(names, className);
    const given = new Map(names.map((name, at) => [name, values[at]!]));
    const depths: Scope = {};
    return this.#struct(struct, {}, {}, (name, node, scope) => {
      if (name in depths) return depths[name];
      if (!given.has(name))
        return this.#node(node, hiddenCount(struct, name, node, given, scope), scope, name, `the length ${name}`);
      this.#line = className ? 1 : names.indexOf(name);
      if (node.kind !== "list" || !node.tree) return this.#node(node, given.get(name)!, scope, name, name);
      const flat = this.#tree(node, given.get(name)!, name);
      if (node.tree.depths) depths[node.tree.depths] = flat.depths;
      return this.#node(node, flat.values, scope, name, `${name}, from left to right,`);
    });
  }

  #fail(reason: string): never {
    const start = [...this.text.matchAll(/^.*\S/gm)][this.#line]?.index ?? 0;
    return new Reader(this.text, true).fail(start, reason);
  }

  /** One for each name. A class's calls become a list of `[method, ...arguments]`. */
  #values(names: string[], className: string | undefined): Json[] {
    let values: Json[];
    try {
      values = parseArguments(this.text);
    } catch (error) {
      throw error instanceof NotJson ? new InvalidInput(error.line, 1, describeNotJson(error)) : error;
    }
    if (className) {
      if (!isListOfCalls(values, className))
        this.#fail(
          `expected a line of names that starts with "${className}", and a line with a list of arguments for each`,
        );
      const [methods, [first, ...lists]] = values;
      values = [...first!, lists.map((list, at) => [methods[at + 1]!, ...list])];
    }
    if (values.length === names.length) return values;
    const listed = className ? names.slice(0, -1) : names;
    const found = values.length - names.length + listed.length;
    return this.#fail(`expected ${plural(listed.length, "argument")} (${listed.join(", ")}), found ${found}`);
  }

  #struct(
    node: StructNode,
    outer: Scope,
    value: Scope,
    read: (name: string, field: Node, scope: Scope) => unknown,
  ): Scope {
    const scope = innerScope(outer);
    for (const { parts } of node.steps)
      for (const part of parts) {
        const fields = resolve(part, scope);
        for (const name in fields) value[name] = scope[name] = read(name, fields[name]!, scope);
      }
    for (const { name, holds } of node.conditions)
      if (!holds(scope)) this.#fail(`the condition "${name}" does not hold`);
    return value;
  }

  #node(node: Node, json: Json, scope: Scope, name: string, label: string): unknown {
    const isPlain =
      node.kind === "int" && !node.signed && !node.prime && !this.options.onValue && !this.options.group?.bounds[name];
    if (isPlain && Number.isInteger(json) && (json as number) >= node.min && (json as number) <= node.max) return json;
    if (node.kind === "list") return this.#list(node, this.#items(json, label), scope, name, label);
    if (node.kind === "graph") return this.#graph(node, this.#items(json, label), scope, name);
    if (node.kind === "struct" && !node.template) return this.#record(node, this.#items(json, label), scope, label, {});
    if (node.kind !== "variants") return this.#leaf(node, json, scope, name, label);
    const [first = null, ...rest] = this.#items(json, label);
    const kind = String(first);
    if (Object.hasOwn(node.variants, kind)) return this.#record(node.variants[kind]!, rest, scope, label, { kind });
    return this.#fail(
      `${label} is ${showValue(first)}, and only ${Object.keys(node.variants).join(", ")} may stand there`,
    );
  }

  #items(json: Json, label: string): Json[] {
    return Array.isArray(json) ? json : this.#fail(`${label} is ${showValue(json, 30)}, not a list`);
  }

  #record(node: StructNode, items: Json[], outer: Scope, label: string, start: Scope): Scope {
    let at = 0;
    const value = this.#struct(node, outer, start, (name, field, scope) =>
      at < items.length
        ? this.#node(field, items[at++]!, scope, name, `${name} in ${label}`)
        : this.#fail(`${label} lacks ${name}`),
    );
    return at === items.length ? value : this.#fail(`${label} has ${plural(items.length, "value")}, not ${at}`);
  }

  #list(node: ListNode, list: Json[], scope: Scope, name: string, label: string): unknown[] {
    const { count, rules } = node;
    const { min, max } = isOpen(count) ? count : { min: countOf(count, scope), max: countOf(count, scope) };
    if (list.length < min || list.length > max)
      this.#fail(
        `${label} has ${plural(list.length, "element")}, ${min === max ? `not ${min}` : `outside ${min} to ${max}`}`,
      );
    if (min < max) this.options.onValue?.(`the length of ${name}`, list.length, min, max);
    const elementAt = elementsOf(node, scope);
    const check = rules.distinctBy || rules.sortedBy || rules.sum ? ruleChecker(node, label, 0) : undefined;
    const items: unknown[] = [];
    for (const [at, json] of list.entries()) {
      items.push(this.#node(elementAt(at, items[at - 1]), json, scope, name, `${label}[${at}]`));
      const fault = check?.(items[at], at);
      if (fault) this.#fail(fault);
    }
    const fault = rules.whole?.fault(items, scope);
    return fault ? this.#fail(`${label} ${fault}`) : items;
  }

  #tree({ tree }: ListNode, json: Json, name: string): { values: Json[]; depths: number[] } {
    const levels = this.#items(json, name);
    const nodes = nodesOfLevels<Json>(levels, (val) => ({ val, left: null, right: null }));
    if (nodes.length < levels.filter((value) => value !== null).length)
      this.#fail(`${name} has a value with no parent`);
    const flat = flatten(nodes[0]);
    const isShaped = tree!.depths || flat.depths.join() === completeDepths(nodes.length).join();
    return isShaped ? flat : this.#fail(`${name} is not a complete tree`);
  }

  #graph(node: GraphNode, edges: Json[], scope: Scope, name: string): unknown {
    const [count, width] = [countOf(node.edges, scope), node.weight ? 3 : 2];
    if (edges.length !== count) this.#fail(`${name} has ${plural(edges.length, "edge")}, not ${count}`);
    const lines = edges.map((edge, at) =>
      Array.isArray(edge) && edge.length === width
        ? `${edge.join(" ")}\n`
        : this.#fail(`${name}[${at}] is not a list of ${width}`),
    );
    return this.#parse(node, lines.join(""), scope, name, `a number in ${name}`);
  }

  #leaf(node: Node, json: Json, scope: Scope, name: string, label: string): unknown {
    const isFixed = node.kind === "decimal" && typeof json === "number" && Number(json.toFixed(node.places)) === json;
    const text = isFixed ? json.toFixed(node.places) : typeof json === "string" ? json : showValue(json, 1000);
    const value = this.#parse(node.kind === "word" ? { ...node, wholeLine: true } : node, text, scope, name, label);
    const isText = typeof value === "string" || node.kind === "struct";
    return isText === (typeof json === "string")
      ? value
      : this.#fail(`${label} ${isText ? "needs" : "must not have"} quotes`);
  }

  #parse(node: Node, text: string, scope: Scope, name: string, label: string): unknown {
    try {
      return new Parser(text || "\n", { ...this.options, forgiving: text === "" }).field(node, scope, name, label);
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      return this.#fail(error.reason);
    }
  }
}
