// A function's arguments as JSON, a line for each. Records and edges are lists, and a kind is its list's first element.

import { levelsOf } from "../../support/level-order.js";
import {
  type Edge,
  elementsOf,
  FormatError,
  innerScope,
  isUniform,
  type ListNode,
  type Node,
  resolve,
  type Scope,
  type StructNode,
} from "../model.js";
import { printNode } from "../print-lines.js";
import { treeOf } from "./trees.js";

function eachField(
  node: StructNode,
  value: Scope,
  outer: Scope,
  visit: (name: string, field: Node, scope: Scope) => void,
): void {
  const scope = innerScope(outer);
  for (const { parts } of node.steps)
    for (const part of parts) {
      const fields = resolve(part, scope);
      for (const name in fields) {
        visit(name, fields[name]!, scope);
        scope[name] = value[name];
      }
    }
}

function printFields(node: StructNode, value: Scope, outer: Scope): string[] {
  const texts: string[] = [];
  eachField(node, value, outer, (name, field, scope) => texts.push(printJson(field, value[name], scope)));
  return texts;
}

function printItems(node: ListNode, items: unknown[], scope: Scope): unknown[] {
  const elementAt = elementsOf(node, scope);
  if (items.length === 0 || (isUniform(node) && elementAt(0).kind === "int")) return items;
  return items.map((item, at) => printJson(elementAt(at, items[at - 1]), item, scope));
}

function printJson(node: Node, value: unknown, scope: Scope): string {
  switch (node.kind) {
    case "struct":
      return node.template
        ? JSON.stringify(printNode(node, value, scope))
        : `[${printFields(node, value as Scope, scope)}]`;
    case "list":
      return `[${printItems(node, value as unknown[], scope)}]`;
    case "variants": {
      const { kind } = value as { kind: string };
      return `[${[/^\d+$/.test(kind) ? kind : JSON.stringify(kind), ...printFields(node.variants[kind]!, value as Scope, scope)]}]`;
    }
    case "graph": {
      const weight = node.weight && resolve(node.weight, scope);
      return `[${(value as Edge[]).map(({ u, v, w }) => `[${u},${v}${weight ? `,${printJson(weight, w, scope)}` : ""}]`)}]`;
    }
    default:
      return typeof value === "string" ? JSON.stringify(value) : printNode(node, value, scope);
  }
}

/** The methods' names and their arguments, each led by a comma. */
function printCalls(node: Node, calls: Scope[], scope: Scope): [names: string, lists: string] {
  const elementAt = node.kind === "list" ? elementsOf(node, scope) : () => node;
  let [names, lists] = ["", ""];
  for (const [at, call] of (node.kind === "list" ? calls : [{}]).entries()) {
    const element = elementAt(at, calls[at - 1]);
    if (element.kind !== "variants")
      throw new FormatError("the calls must be a list of oneOf({ … }), with a kind for each method");
    names += `,"${call.kind}"`;
    lists += `,[${printFields(element.variants[call.kind as string]!, call, scope)}]`;
  }
  return [names, lists];
}

export function printArguments(struct: StructNode, value: Scope): string {
  const { names, className } = struct.notation!;
  const texts: (string | undefined)[] = names.map(() => undefined);
  let methods = "";
  eachField(struct, value, {}, (name, field, scope) => {
    const at = names.indexOf(name);
    if (at < 0) return;
    if (className && at === names.length - 1) [methods, texts[at]] = printCalls(field, value[name] as Scope[], scope);
    else if (field.kind === "list" && field.tree) {
      const depths = field.tree.depths ? (value[field.tree.depths] as number[]) : undefined;
      const levels = levelsOf(treeOf(printItems(field, value[name] as unknown[], scope), depths));
      texts[at] = `[${levels.map((item) => item ?? "null")}]`;
    } else texts[at] = printJson(field, value[name], scope);
  });
  if (texts.includes(undefined))
    throw new FormatError(
      `there is no field "${names[texts.indexOf(undefined)]}" to pass as an argument. Correct its name`,
    );
  if (!className) return texts.length > 0 ? `${texts.join("\n")}\n` : "\n";
  return `["${className}"${methods}]\n[[${texts.slice(0, -1)}]${texts.at(-1)}]\n`;
}
