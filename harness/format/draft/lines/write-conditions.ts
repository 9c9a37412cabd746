// Constraints that are about more than one field: sums, products, a first element, and two values that differ.

import { codeOf, evaluate, expressionOf, namesIn } from "../statement/formula.js";
import { UNNAMED } from "../statement/prose-ranges.js";
import type { Context, Visible, WrittenField } from "./context.js";
import type { Item } from "./layout.js";
import type { Scope } from "./read-sample.js";

/** Bounds such as H*W ≤ 10^6. `scopes` are those of the samples. */
export function writeBounds(own: string[], visible: Visible, scopes: Scope[], { constraints }: Context): string[] {
  return constraints.bounds.flatMap(({ side, subject, limit, link }) => {
    const [expression, most, names] = [expressionOf(subject), evaluate(limit), namesIn(subject)];
    const isOurs =
      names.every((name) => visible.get(name)?.isBig === false) && names.some((name) => own.includes(name));
    if (subject.kind !== "operation" || names.length < 2 || !expression || most === undefined || !isOurs || !link)
      return [];
    if (side === "min") link.isUsed ||= most <= 1n;
    if (
      side === "min" ||
      most > Number.MAX_SAFE_INTEGER ||
      scopes.some((scope) => (evaluate(subject, (name) => scope[name]) ?? 0n) > most)
    )
      return [];
    link.isUsed = true;
    return `.bound("${expression}", ${codeOf(limit)})`;
  });
}

/** The most that each of these may come to over all tests, as in `N: 200_000`. */
export function statedSums(names: string[], { constraints }: Context): string[] {
  const sums = new Map<string, string>();
  for (const { side, subject, limit, link } of constraints.bounds) {
    const inner = subject.kind === "sum" ? subject.inner : undefined;
    const named = inner?.kind === "bars" ? inner.inner : inner;
    const name = named?.kind === "variable" && (named.name === UNNAMED ? names[0] : named.name);
    if (!name || !names.includes(name) || !link || !((evaluate(limit) ?? Infinity) < Number.MAX_SAFE_INTEGER)) continue;
    link.isUsed = true;
    if (side === "max") sums.set(name, `${name}: ${codeOf(limit)}`);
  }
  return [...sums.values()];
}

/** As in a_0 = 1. */
export function writeFirstElement(item: Item, context: Context): string[] {
  const { name, firstIndex } = item;
  return context.constraints.relations.flatMap(({ left, relation, right, link }) => {
    const wanted = evaluate(right);
    const isFirst = left.kind === "variable" && left.name === name && left.indexes.join() === String(firstIndex);
    if (!isFirst || relation !== "=" || !context.lists(item).every(([first]) => first?.token === String(wanted)))
      return [];
    link.isUsed = true;
    return `.require("${name} starts with ${wanted}", ({ ${name} }) => ${name}[0] === ${wanted}, ({ ${name} }) => ({ ${name}: [${wanted}, ...${name}.slice(1)] }))`;
  });
}

/** As in u_i ≠ v_i, where both are indexes. The second is moved on by one. */
export function writeDifferent(list: string, items: Item[], fields: WrittenField[], context: Context): string[] {
  const positionOf = (formula: Parameters<typeof namesIn>[0]): number =>
    formula.kind === "variable" ? items.findIndex(({ name }) => name === formula.name) : -1;
  return context.constraints.relations.flatMap(({ left, relation, right, link }) => {
    const [first, second] = [positionOf(left), positionOf(right)];
    const index = fields[second]?.known?.index;
    if (relation !== "≠" || first < 0 || first === second || !index) return [];
    const others = context.seen(items[second]!);
    if (context.seen(items[first]!).some(({ token }, at) => token === others[at]!.token)) return [];
    link.isUsed = true;
    const [a, b] = [first, second].map((at) => `it.${items[at]!.name}`);
    const next = index.base === 0 ? `(${b} + 1) % ${index.of}` : `(${b} % ${index.of}) + 1`;
    const parts = [
      `"${items[first]!.name} differs from ${items[second]!.name}"`,
      `({ ${list} }) => ${list}.every((it) => ${a} !== ${b})`,
      `({ ${list}, ${index.of} }) => ({ ${list}: ${list}.map((it) => (${a} === ${b} ? { ...it, ${items[second]!.name}: ${next} } : it)) })`,
    ];
    return `.require(\n${parts.map((part) => `  ${part},\n`).join("")})`;
  });
}
