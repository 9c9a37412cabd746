// Reads what a file of plain JavaScript imports and exports from its syntax tree. Strings and comments play no part.

import { type AnyNode, type ExportDefaultDeclaration, type Identifier, type Literal, parse } from "acorn";

export interface ImportSite {
  specifier: string;
  kind: "import-statement" | "require-call" | "dynamic-import";
  /** The statement or the call. */
  node: AnyNode;
  /** The offset of the specifier. */
  at: number;
  /** The name that each local name has in the other module; `*` is the whole of it. */
  bindings: [local: string, imported: string][];
  exportsAll?: boolean;
  /** It only declares names that nothing uses, as when an editor added it unasked. */
  isUnused?: boolean;
  isInTry?: boolean;
}

export type TextEdit = [start: number, end: number, text: string];

export interface ModuleSyntax {
  imports: ImportSite[];
  /** The local name behind each export. Undefined for a file with no `export`, which is CommonJS. */
  exports?: Map<string, string>;
  /** The names that its top level declares, other than with `var`. */
  lexical: string[];
  /** Those that it declares with `var`. */
  variables: string[];
  /** Every name that is assigned to, in any scope. */
  assigned: Set<string>;
  /** What takes the syntax of ES modules out of its code. */
  edits: TextEdit[];
  isStrict?: boolean;
  awaits?: boolean;
  usesMeta?: boolean;
  /** It calls `import()` on a name that is known only when it runs. */
  importsComputed?: boolean;
  /** Why it could not be parsed. It is then taken to import nothing, as Node may still accept it. */
  fault?: { at: number; text: string };
}

interface Position {
  node: AnyNode;
  inFunction?: boolean;
  inTry?: boolean;
  /** The name `require` is the program's own here, and not Node's. */
  ownRequire?: boolean;
}

export const LENIENT = {
  allowImportExportEverywhere: true,
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
};
const nameOf = (node: Identifier | Literal): string => (node.type === "Identifier" ? node.name : String(node.value));

/** The names that a declaration or a pattern binds. */
function namesIn(node: AnyNode | null | undefined): string[] {
  if (!node) return [];
  if (node.type === "Identifier") return [node.name];
  if (node.type === "Property") return namesIn(node.value);
  if (node.type === "AssignmentPattern") return namesIn(node.left);
  if (node.type === "RestElement") return namesIn(node.argument);
  if (node.type === "ObjectPattern") return node.properties.flatMap(namesIn);
  if (node.type === "ArrayPattern") return node.elements.flatMap(namesIn);
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => namesIn(id));
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  if (node.type === "ExportNamedDeclaration") return namesIn(node.declaration);
  return node.type === "FunctionDeclaration" || node.type === "ClassDeclaration" ? namesIn(node.id) : [];
}

/** The strings that an argument can be, where the source spells them out. */
function stringsIn(node: AnyNode | undefined): { specifier: string; at: number }[] {
  if (node?.type === "ConditionalExpression") return [node.consequent, node.alternate].flatMap(stringsIn);
  const isPlain = node?.type === "TemplateLiteral" && node.expressions.length === 0;
  const text = isPlain ? node.quasis[0]!.value.cooked : node?.type === "Literal" && node.value;
  return typeof text === "string" ? [{ specifier: text, at: node!.start }] : [];
}

/** Every node of a tree, but not the names of properties. It does not recurse, as a tree can be very deep. */
export function* walk(root: AnyNode): Generator<Position> {
  const pending: Position[] = [{ node: root }];
  for (let position = pending.pop(); position; position = pending.pop()) {
    yield position;
    addChildren(position, pending);
  }
}

function addChildren(position: Position, pending: Position[]): void {
  const { node } = position;
  const isFunction = "params" in node;
  const declared = isFunction ? node.params : "body" in node && Array.isArray(node.body) ? node.body : [];
  const ownRequire = position.ownRequire || declared.some((inner) => namesIn(inner).includes("require"));
  const inFunction = position.inFunction || isFunction;
  for (const [key, value] of Object.entries(node)) {
    if (/^(key|property|imported|exported)$/.test(key) && !("computed" in node && node.computed)) continue;
    const inTry = key === "block" || (position.inTry && !isFunction);
    for (const child of Array.isArray(value) ? value : [value])
      if (child?.type) pending.push({ node: child, inFunction, inTry, ownRequire });
  }
}

function readImport(node: AnyNode, source: Literal, bindings: ImportSite["bindings"], syntax: ModuleSyntax): void {
  const exportsAll = node.type === "ExportAllDeclaration" && !node.exported;
  syntax.imports.push({ ...stringsIn(source)[0]!, kind: "import-statement", node, bindings, exportsAll });
  syntax.edits.push([node.start, node.end, ""]);
}

/** Returns the local name of the value. A function with no name gets one, so that it is still hoisted. */
function readDefault({ start, end, declaration: it }: ExportDefaultDeclaration, edits: TextEdit[]): string {
  const [name] = it.type === "Identifier" ? [] : namesIn(it);
  edits.push([end, end, ";"]);
  if (it.type === "FunctionDeclaration" && !name) {
    const keywords = `${it.async ? "async " : ""}function${it.generator ? "*" : ""}`;
    edits.push([start, it.start + keywords.length, `${keywords} _$it`]);
  } else edits.push([start, start + "export default".length, name ? "" : "const _$it ="]);
  return name ?? "_$it";
}

function readExport(node: AnyNode, syntax: ModuleSyntax, exports: Map<string, string>): void {
  const { start, end } = node;
  if (node.type === "ExportDefaultDeclaration") exports.set("default", readDefault(node, syntax.edits));
  else if (node.type === "ExportAllDeclaration") {
    if (node.exported) exports.set(nameOf(node.exported), `_$all${start}`);
    readImport(node, node.source, node.exported ? [[`_$all${start}`, "*"]] : [], syntax);
  } else if (node.type === "ExportNamedDeclaration") {
    for (const name of namesIn(node)) exports.set(name, name);
    const bindings = node.specifiers.map(({ local, exported }): [string, string] => {
      exports.set(nameOf(exported), node.source ? `_$one${local.start}` : nameOf(local));
      return [`_$one${local.start}`, nameOf(local)];
    });
    if (node.source) readImport(node, node.source, bindings, syntax);
    else syntax.edits.push([start, node.declaration?.start ?? end, ""]);
  }
}

function readStatement(node: AnyNode, syntax: ModuleSyntax): void {
  const isVar = node.type === "VariableDeclaration" && node.kind === "var";
  (isVar ? syntax.variables : syntax.lexical).push(...namesIn(node));
  if (node.type === "ExpressionStatement" && node.directive === "use strict") syntax.isStrict = true;
  if (node.type === "ImportDeclaration") {
    const bindings = node.specifiers.map((part): [string, string] => {
      const whole = part.type === "ImportDefaultSpecifier" ? "default" : "*";
      return [part.local.name, part.type === "ImportSpecifier" ? nameOf(part.imported) : whole];
    });
    readImport(node, node.source, bindings, syntax);
  } else if (node.type.startsWith("Export")) {
    syntax.exports ??= new Map();
    readExport(node, syntax, syntax.exports);
  }
}

/** Notes what an expression, at any depth, means for the module as a whole. */
function readExpression({ node, inFunction, inTry, ownRequire }: Position, syntax: ModuleSyntax): void {
  const note = (kind: ImportSite["kind"], argument: AnyNode | undefined): number =>
    syntax.imports.push(
      ...stringsIn(argument).map((found) => ({ ...found, kind, node, bindings: [], isInTry: inTry })),
    );
  if (node.type === "CallExpression" && !ownRequire && namesIn(node.callee)[0] === "require")
    note("require-call", node.arguments[0]);
  if (node.type === "ImportExpression") {
    note("dynamic-import", node.source);
    syntax.importsComputed ||= node.source.type !== "Literal";
  }
  if (node.type === "MetaProperty" && node.meta.name === "import") {
    syntax.usesMeta = true;
    syntax.edits.push([node.start, node.end, "_$meta"]);
  }
  if (node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await)) syntax.awaits ||= !inFunction;
  const isAssignment = /^(AssignmentExpression|For(In|Of)Statement)$/.test(node.type) && "left" in node;
  const target = isAssignment ? node.left : node.type === "UpdateExpression" ? node.argument : undefined;
  for (const name of namesIn(target)) syntax.assigned.add(name);
}

/** `const require = createRequire(…)`, which is how an ES module gets the `require` that every module has here. */
function makesRequire(node: AnyNode): boolean {
  const [only, other] = node.type === "VariableDeclaration" ? node.declarations : [];
  const callee = only?.init?.type === "CallExpression" ? only.init.callee : undefined;
  return !other && namesIn(only?.id)[0] === "require" && namesIn(callee)[0] === "createRequire";
}

export function readSyntax(code: string): ModuleSyntax {
  const syntax: ModuleSyntax = { imports: [], lexical: [], variables: [], assigned: new Set(), edits: [] };
  let tree: AnyNode & { type: "Program" };
  try {
    tree = parse(code, { ecmaVersion: "latest", ...LENIENT });
  } catch (error) {
    const { pos: at, message } = error as Error & { pos: number };
    return { ...syntax, fault: { at, text: message.replace(/ \(\d+:\d+\)$/, "") } };
  }
  const made = tree.body.findIndex(makesRequire);
  for (const { start, end } of made < 0 ? [] : tree.body.splice(made, 1))
    Object.assign(syntax, { edits: [[start, end, ""]], usesMeta: true });
  for (const statement of tree.body) readStatement(statement, syntax);
  const uses = new Map<string, number>();
  const declaredBy = new Map<AnyNode, string[]>();
  for (const position of walk(tree)) {
    const { node } = position;
    readExpression(position, syntax);
    if (node.type === "Identifier") uses.set(node.name, (uses.get(node.name) ?? 0) + 1);
    if (node.type === "ImportDeclaration" && node.specifiers.length > 0) declaredBy.set(node, namesIn(node));
    if (node.type === "VariableDeclarator" && node.init)
      declaredBy.set(node.init.type === "MemberExpression" ? node.init.object : node.init, namesIn(node.id));
  }
  for (const site of syntax.imports) site.isUnused = declaredBy.get(site.node)?.every((name) => uses.get(name) === 1);
  return syntax;
}
