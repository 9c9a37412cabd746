// A format's plan may spell out secret cases, and a validator or a checker needs only its description of the input.

import { type AnyNode, parse } from "acorn";

const statementsOf = (code: string): AnyNode[] => parse(code, { ecmaVersion: "latest", sourceType: "module" }).body;

/** `visit` gives the parts to go on with, or nothing for all of them. */
function walk(value: unknown, visit: (node: AnyNode) => unknown[] | undefined): void {
  if (typeof value !== "object" || value === null) return;
  for (const inner of visit(value as AnyNode) ?? Object.values(value)) walk(inner, visit);
}

/** What is left of `f = f.case(…)` and of `f.case(…);`. */
function doesNothing(node: AnyNode): boolean {
  if (node.type === "ExpressionStatement") return node.expression.type === "Identifier";
  if (node.type !== "AssignmentExpression" || node.operator !== "=") return false;
  return node.left.type === "Identifier" && node.right.type === "Identifier" && node.left.name === node.right.name;
}

function namesIn(part: unknown): string[] {
  const names: string[] = [];
  walk(part, (node) => {
    if (doesNothing(node)) return [];
    if (node.type === "Identifier") names.push(node.name);
    if (node.type === "MemberExpression" && !node.computed) return [node.object];
    return node.type === "Property" && !node.computed ? [node.value] : undefined;
  });
  return names;
}

function declaredBy(node: AnyNode): string[] {
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  if (node.type === "VariableDeclaration") return namesIn(node.declarations.map(({ id }) => id));
  return node.type === "FunctionDeclaration" || node.type === "ClassDeclaration" ? namesIn(node.id) : [];
}

function withoutCaseCalls(code: string): string {
  const cuts: [from: number, to: number][] = [];
  walk(statementsOf(code), (node) => {
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
    const { object, property } = node.callee;
    if (property.type !== "Identifier" || property.name !== "case") return undefined;
    cuts.push([object.end, node.end]);
    return [object];
  });
  return cuts.sort(([a], [b]) => b - a).reduce((rest, [from, to]) => rest.slice(0, from) + rest.slice(to), code);
}

/** A bundler keeps whatever might have an effect, such as `const table = build()`, although nothing uses it. */
function onlyWhatIsUsed(code: string): string {
  const statements = statementsOf(code);
  const declared = statements.flatMap(declaredBy);
  const kept = new Set<AnyNode>();
  const needed = new Set<string>();
  const isNeeded = (node: AnyNode): boolean => {
    if (node.type.startsWith("Export")) return true;
    if (declaredBy(node).length > 0) return declaredBy(node).some((name) => needed.has(name));
    // Any other statement stays if it may change something that is needed.
    return namesIn(node).some(
      (name) => /^(module|exports)$/.test(name) || (declared.includes(name) && needed.has(name)),
    );
  };
  for (let count = -1; count < kept.size; ) {
    count = kept.size;
    for (const node of statements.filter(isNeeded)) {
      kept.add(node);
      for (const name of namesIn(node)) needed.add(name);
    }
  }
  return statements.flatMap((node) => (kept.has(node) ? code.slice(node.start, node.end) : [])).join("\n");
}

/** A module of plain JavaScript without its calls of `.case()`, and without what only they used. */
export const withoutPlan = (code: string): string =>
  /\.case\(/.test(code) ? onlyWhatIsUsed(withoutCaseCalls(code)) : code;
