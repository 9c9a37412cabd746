import type TS from "typescript";
import { loadLibrary } from "../support/installation.js";
import type { Exposure } from "./types.js";

const ts = loadLibrary<typeof TS>("typescript");

/** One small mistake, within one line. */
export interface Mutation {
  change: NonNullable<Exposure["mutation"]>;
  /** The whole source with the mistake in it. */
  source: string;
}

type Replacement = [kind: string, target: TS.Node, replacement: string];

const OPERATORS: Record<string, [kind: string, ...replacements: string[]]> = {
  "<": ["comparison", "<=", ">"],
  "<=": ["comparison", "<", ">="],
  ">": ["comparison", ">=", "<"],
  ">=": ["comparison", ">", "<="],
  "===": ["comparison", "!==", "<=", ">="],
  "==": ["comparison", "!=", "<=", ">="],
  "!==": ["comparison", "===", "<", ">"],
  "!=": ["comparison", "==", "<", ">"],
  "+": ["arithmetic", "-"],
  "-": ["arithmetic", "+"],
  "*": ["arithmetic", "+"],
  "/": ["arithmetic", "*"],
  "%": ["arithmetic", "/"],
  ">>": ["arithmetic", "<<"],
  "+=": ["arithmetic", "=", "-="],
  "-=": ["arithmetic", "+="],
  "&&": ["logic", "||"],
  "||": ["logic", "&&"],
};

const METHODS: Record<string, string[]> = {
  min: ["max"],
  max: ["min"],
  floor: ["ceil", "round"],
  ceil: ["floor"],
  round: ["floor"],
  trunc: ["ceil"],
  indexOf: ["lastIndexOf"],
  lastIndexOf: ["indexOf"],
  findIndex: ["findLastIndex"],
  some: ["every"],
  every: ["some"],
  push: ["unshift"],
  pop: ["shift"],
  shift: ["pop"],
};

const bare = (node: TS.Node): TS.Node =>
  ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node) ? bare(node.expression) : node;
const isOne = (node: TS.Node): boolean => /^1n?$/.test(node.getText());

function operation(node: TS.Node, operator: string): TS.BinaryExpression | undefined {
  const inner = bare(node);
  return ts.isBinaryExpression(inner) && inner.operatorToken.getText() === operator ? inner : undefined;
}

function* binaryEdits(node: TS.BinaryExpression): Generator<Replacement> {
  const operator = node.operatorToken.getText();
  const [kind, ...replacements] = Object.hasOwn(OPERATORS, operator) ? OPERATORS[operator]! : [""];
  for (const replacement of replacements) yield [kind, node.operatorToken, replacement];
  if (operator === "&&" || operator === "||")
    for (const side of [node.left, node.right]) yield ["dropped condition", node, side.getText()];
  if (operator === "%") yield ["dropped remainder", node, node.left.getText()];
  if (/^[+*]=?$/.test(operator)) {
    const [left, right] = [node.left.getText(), node.right.getText()];
    const assigned = operator.length === 2 ? `${left} = ` : "";
    yield ["32-bit overflow", node, `${assigned}((${left} ${operator[0]} (${right})) | 0)`];
    // One Number among BigInts would only throw. The plausible mistake is the arithmetic in doubles.
    const hasBigInts = /\bBigInt\b|\dn\b/.test(node.getSourceFile().text);
    if (hasBigInts)
      yield ["Number for BigInt", node, `${assigned}BigInt(Number(${left}) ${operator[0]} Number(${right}))`];
  }

  // (a - 1) % b + 1 wraps round to b. The usual slips give 0 there, or mend that 0 to 1.
  const remainder = operator === "+" && isOne(node.right) ? operation(node.left, "%") : undefined;
  const lowered = remainder && operation(remainder.left, "-");
  if (lowered && isOne(lowered.right)) {
    const plain = `${lowered.left.getText()} % ${remainder.right.getText()}`;
    yield ["wrap-around", node, `(${plain})`];
    yield ["wrap-around", node, `(${plain} || ${node.right.getText()})`];
  }
  if ((operator === "=" || operator === "||") && ts.isIdentifier(node.right))
    yield ["constant for variable", node.right, "1"];
}

function* callEdits(node: TS.CallExpression): Generator<Replacement> {
  const callee = node.expression;
  const [first] = node.arguments;
  if (callee.getText() === "BigInt" && first) yield ["Number for BigInt", node, `BigInt(Number(${first.getText()}))`];
  if (!ts.isPropertyAccessExpression(callee)) return;
  const name = callee.name.text;
  const target = callee.expression.getText();
  for (const other of Object.hasOwn(METHODS, name) ? METHODS[name]! : [])
    yield [`${other} for ${name}`, callee.name, other];
  if (/^(sort|toSorted)$/.test(name) && first) yield ["dropped comparator", first, ""];
  if (/^(sort|toSorted|reverse|toReversed|fill)$/.test(name)) yield [`dropped ${name}`, node, target];
  if (target === "Math" && /^(abs|min|max|floor|ceil)$/.test(name))
    for (const argument of node.arguments) yield [`dropped ${name}`, node, `(${argument.getText()})`];
  if (name === "from" && /^(Big)?(Int|Uint|Float)\d+Array$/.test(target))
    yield ["dropped comparator", callee.expression, "Array"];
}

function* numberEdits(node: TS.NumericLiteral | TS.BigIntLiteral): Generator<Replacement> {
  const suffix = ts.isBigIntLiteral(node) ? "n" : "";
  const value = Number(node.text.replace("n", ""));
  const isDescriptor = ts.isCallExpression(node.parent) && /Sync$/.test(node.parent.expression.getText());
  for (const near of Number.isSafeInteger(value) && !isDescriptor ? [value - 1, value + 1] : [])
    yield ["off by one", node, near < 0 ? `(${near}${suffix})` : `${near}${suffix}`];
}

const REMOVABLE = [ts.isExpressionStatement, ts.isBreakStatement, ts.isContinueStatement, ts.isIfStatement];

function* editsOf(node: TS.Node): Generator<Replacement> {
  if (ts.isBinaryExpression(node)) yield* binaryEdits(node);
  else if (ts.isCallExpression(node)) yield* callEdits(node);
  else if (ts.isNumericLiteral(node) || ts.isBigIntLiteral(node)) yield* numberEdits(node);
  else if (ts.isPropertyAccessExpression(node) && node.name.text === "length")
    yield ["off by one", node, `(${node.getText()} - 1)`];
  else if (ts.isPrefixUnaryExpression(node) && /^[!-](?!-)/.test(node.getText()))
    yield ["dropped negation", node, node.operand.getText()];
  else if (ts.isConditionalExpression(node)) {
    for (const branch of [node.whenTrue, node.whenFalse]) {
      yield ["dropped case", node, branch.getText()];
      if (ts.isIdentifier(branch)) yield ["constant for variable", branch, "1"];
    }
  } else if (REMOVABLE.some((is) => is(node))) yield ["removed statement", node, ";"];
  else if (node.kind === ts.SyntaxKind.TrueKeyword || node.kind === ts.SyntaxKind.FalseKeyword)
    yield ["logic", node, node.getText() === "true" ? "false" : "true"];
  else if (ts.isVariableStatement(node)) yield* keptStateEdits(node);
}

/** A variable that is set up anew for each test or row, but keeps its value instead. */
function* keptStateEdits(node: TS.VariableStatement): Generator<Replacement> {
  const [only, other] = node.declarationList.declarations;
  const start = only?.initializer;
  if (other || !start || !ts.isIdentifier(only.name) || ts.isSourceFile(node.parent)) return;
  // The value is kept as a property of `require`, which every module has and which is new for each run.
  const name = only.name.text;
  if (ts.isNewExpression(start) || ts.isArrayLiteralExpression(start) || ts.isObjectLiteralExpression(start))
    yield ["missing reset", start, `(require.kept_${name} ??= ${start.getText()})`];
}

/** Every mutation of a JavaScript or TypeScript source, in the order of the text. */
export function mutationsOf(file: string, source: string): Mutation[] {
  const tree = ts.createSourceFile(file, source, ts.ScriptTarget.Latest, true);
  const mutations = new Map<string, Mutation>();
  const visit = (node: TS.Node): void => {
    if (ts.isTypeNode(node) || ts.isImportDeclaration(node) || ts.isThrowStatement(node)) return;
    for (const [kind, target, replacement] of editsOf(node)) {
      const [start, end] = [target.getStart(), target.getEnd()];
      if (source.slice(start, end).includes("\n") || replacement.includes("\n")) continue;
      const lineStart = source.lastIndexOf("\n", start - 1) + 1;
      const lineEnd = `${source}\n`.indexOf("\n", end);
      const mutated = source.slice(0, start) + replacement + source.slice(end);
      const before = source.slice(lineStart, lineEnd).trim();
      const after = (source.slice(lineStart, start) + replacement + source.slice(end, lineEnd)).trim();
      const line = tree.getLineAndCharacterOfPosition(start).line + 1;
      if (mutated !== source && !mutations.has(mutated))
        mutations.set(mutated, { change: { kind, line, before, after }, source: mutated });
    }
    ts.forEachChild(node, visit);
  };
  visit(tree);
  return [...mutations.values()];
}
