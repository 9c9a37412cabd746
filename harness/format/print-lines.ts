import {
  type Edge,
  elementsOf,
  innerScope,
  isOpen,
  isUniform,
  type ListNode,
  type Node,
  resolve,
  type Scope,
  type StructNode,
} from "./model.js";
import { fillTemplate } from "./template.js";

/** Empty lists and words take no room on their line. */
const spaced = (left: string, right: string): string => (left && right ? `${left} ${right}` : left + right);

export function printStruct(node: StructNode, value: Scope, outer: Scope): string {
  const scope = innerScope(outer);
  if (node.template) {
    const fields = Object.entries(resolve(node.steps[0]!.parts[0]!, scope));
    Object.assign(scope, value);
    return fillTemplate(
      node.template,
      fields.map(([name, field]) => printNode(field, value[name], scope)),
    );
  }
  let text = "";
  for (const { parts, endsLine } of node.steps) {
    let line = "";
    for (const part of parts) {
      const fields = resolve(part, scope);
      for (const name in fields) {
        const own = value[name];
        line = spaced(line, printNode(fields[name]!, own, scope));
        scope[name] = own;
      }
    }
    text += endsLine ? `${line}\n` : line;
  }
  return text;
}

export function printNode(node: Node, value: unknown, scope: Scope): string {
  if (value === undefined) return "undefined";
  switch (node.kind) {
    case "struct":
      return printStruct(node, value as Scope, scope);
    case "list":
      return printList(node, value as unknown[], scope);
    case "decimal":
      return (value as number).toFixed(node.places);
    case "variants": {
      const { kind } = value as { kind: string };
      const variant = node.variants[kind];
      return variant ? spaced(kind, printStruct(variant, value as Scope, scope)) : String(kind);
    }
    case "graph": {
      const weight = node.weight && resolve(node.weight, scope);
      return (value as Edge[])
        .map(({ u, v, w }) => (weight ? `${u} ${v} ${printNode(weight, w, scope)}\n` : `${u} ${v}\n`))
        .join("");
    }
    default:
      return `${value}`;
  }
}

const PRINTED_AS_THEY_ARE = ["int", "bigint", "index", "word"];
const JOIN_AT_ONCE = 8192;

function printList(node: ListNode, items: unknown[], scope: Scope): string {
  const { layout, count } = node;
  const sentinel = isOpen(count) ? count.sentinel : undefined;
  const between = node.between === undefined ? "" : `${node.between}\n`;
  const separator = layout === "row" ? " " : layout === "lines" ? "\n" : between;
  const elementAt = elementsOf(node, scope);
  const plain = items.length > 0 && isUniform(node) && PRINTED_AS_THEY_ARE.includes(elementAt(0).kind);
  // In pieces, so that the small strings can be collected early.
  const pieces: string[] = [];
  for (let start = 0; start < items.length; start += JOIN_AT_ONCE) {
    const piece = items.length > JOIN_AT_ONCE ? items.slice(start, start + JOIN_AT_ONCE) : items;
    pieces.push(
      (plain
        ? piece
        : piece.map((item, at) => printNode(elementAt(start + at, items[start + at - 1]), item, scope))
      ).join(separator),
    );
  }
  const text = pieces.join(separator);
  if (layout === "row") return spaced(text, sentinel ?? "");
  return (
    text + (items.length > 0 && layout === "lines" ? separator : "") + (sentinel === undefined ? "" : `${sentinel}\n`)
  );
}
