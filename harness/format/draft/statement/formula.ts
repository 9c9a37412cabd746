// The formulas that bounds and counts are made of.

/** `a[i].length` has the name "a", the indexes ["i"] and `isLength`. */
export interface Variable {
  kind: "variable";
  name: string;
  indexes: string[];
  isLength?: boolean;
}

export type Operator = "+" | "-" | "*" | "/" | "^" | "min" | "max";

export type Formula =
  | Variable
  | { kind: "number"; value: bigint }
  | { kind: "operation"; operator: Operator; left: Formula; right: Formula }
  /** Bars, which mean a magnitude or a length, and a sum over all elements or tests. */
  | { kind: "bars" | "sum"; inner: Formula };

export type Values = (name: string) => bigint | undefined;

/** A greater power is a number of very many digits, and is not worked out. */
const GREATEST_EXPONENT = 400n;

export const number = (value: bigint | number): Formula => ({ kind: "number", value: BigInt(value) });
export const variable = (name: string): Variable => ({ kind: "variable", name, indexes: [] });
export const operation = (left: Formula, operator: Operator, right: Formula): Formula => ({
  kind: "operation",
  operator,
  left,
  right,
});

export const greater = (a: bigint, b: bigint): bigint => (a - b > 0n ? a : b);
export const lesser = (a: bigint, b: bigint): bigint => a + b - greater(a, b);

function apply(operator: Operator, a: bigint, b: bigint): bigint | undefined {
  if (operator === "^") return b >= 0n && b <= GREATEST_EXPONENT && a < 1n << 256n ? a ** b : undefined;
  if (operator === "/") return b === 0n ? undefined : a / b;
  if (operator === "min" || operator === "max") return operator === "min" ? lesser(a, b) : greater(a, b);
  return operator === "+" ? a + b : operator === "-" ? a - b : a * b;
}

/** Undefined if it has a name with no value. With no `values`, that tells whether it is a constant. */
export function evaluate(formula: Formula, values?: Values): bigint | undefined {
  if (formula.kind === "number") return formula.value;
  if (formula.kind === "variable") return formula.isLength ? undefined : values?.(formula.name);
  if (formula.kind !== "operation") return undefined;
  const [a, b] = [evaluate(formula.left, values), evaluate(formula.right, values)];
  return a === undefined || b === undefined ? undefined : apply(formula.operator, a, b);
}

export function variablesIn(formula: Formula): Variable[] {
  if (formula.kind === "operation") return [...variablesIn(formula.left), ...variablesIn(formula.right)];
  return formula.kind === "number" ? [] : formula.kind === "variable" ? [formula] : variablesIn(formula.inner);
}

export const namesIn = (formula: Formula): string[] => [...new Set(variablesIn(formula).map(({ name }) => name))];

/** It stays as short as it can: N - 1 plus 1 is N. */
export function plus(formula: Formula, amount: bigint): Formula {
  const constant = evaluate(formula);
  if (constant !== undefined) return number(constant + amount);
  const last = formula.kind === "operation" && /[+-]/.test(formula.operator) ? evaluate(formula.right) : undefined;
  if (formula.kind === "operation" && last !== undefined)
    return plus(formula.left, amount + (formula.operator === "+" ? last : -last));
  return amount === 0n ? formula : operation(formula, amount > 0n ? "+" : "-", number(amount > 0n ? amount : -amount));
}

function numberCode(value: bigint, isBig: boolean): string {
  const [, digits, zeros = ""] = /^(-?\d)(0{7,})$/.exec(String(value)) ?? [];
  if (digits && !isBig) return `${digits}e${zeros.length}`;
  if (digits === "1") return `10n ** ${zeros.length}n`;
  return (
    (value > -10_000 && value < 10_000 ? String(value) : String(value).replace(/\B(?=(\d{3})+$)/g, "_")) +
    (isBig ? "n" : "")
  );
}

/** As TypeScript. `isBig` is for arithmetic in bigints, which has no min and no max. */
export function codeOf(formula: Formula, isBig = false, nameOf = (name: string): string => name): string {
  const constant = evaluate(formula);
  if (constant !== undefined) return numberCode(constant, isBig);
  if (formula.kind !== "operation") return formula.kind === "variable" ? nameOf(formula.name) : "NaN";
  const { operator, left, right } = formula;
  const [a, b] = [left, right].map((side) => {
    const code = codeOf(side, isBig, nameOf);
    const isLoose = side.kind === "operation" && / /.test(code) && !code.startsWith("Math.");
    const isSafe =
      /^m/.test(operator) ||
      (side === left && /[+-]/.test(operator)) ||
      (side.kind === "operation" && side.operator === "*" && side === left && operator !== "^");
    return isLoose && !isSafe ? `(${code})` : code;
  });
  if (operator === "min" || operator === "max") return `Math.${operator}(${a}, ${b})`;
  if (operator === "/" && !isBig) return `Math.floor(${a} / ${b})`;
  return `${a} ${operator === "^" ? "**" : operator} ${b}`;
}

/** As a format's own text for a count or a bound, which has only sums of products. */
export function expressionOf(formula: Formula): string | undefined {
  const code = codeOf(formula).replace(/(?<=\d)_(?=\d)| /g, "");
  return /^\w+([-+*]\w+)*$/.test(code) && !/\b\d+e\d|NaN/.test(code) ? code : undefined;
}
