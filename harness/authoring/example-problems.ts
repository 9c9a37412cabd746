// The files of a new problem, which its author then changes.

/** By their paths within the problem's folder, and within that of its solutions. */
export interface Starter {
  settings: object;
  problem: Record<string, string>;
  solutions: Record<string, string>;
}

const REFERENCE_NOTE = "// Gives the answers of the generated tests.";
const BRUTE_NOTE =
  "// Plainly right: it checks the reference on small inputs. If it is too slow for the large ones, mark it as expecting TLE.";
const REFERENCE = "numbers.reduce((a, b) => Math.max(a, b))";
const BRUTE = "numbers.sort((a, b) => b - a)[0]";

const READ_INPUT = `import { readFileSync } from "node:fs";

const [, ...numbers] = readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);
`;

export const NODE_TYPES = `// The judge supplies these classes to the solutions of function problems. This tells editors and the type checker.
declare class ListNode {
  val: number;
  next: ListNode | null;
  constructor(val?: number, next?: ListNode | null);
}

declare class TreeNode {
  val: number;
  left: TreeNode | null;
  right: TreeNode | null;
  constructor(val?: number, left?: TreeNode | null, right?: TreeNode | null);
}
`;

const formatWith = (list: string): string => `import { format, int } from "tsjudge";

export default format()
  .line({ N: int(1, 100_000) })
  ${list};
`;

export function stdinExample(id: string): Starter {
  const statement = `# ${id}

Print the largest of N integers.

## Input

The first line holds N (1 ≤ N ≤ 100,000). The second holds N integers, each from −10⁹ to 10⁹.

## Output

One line with the largest.
`;
  const format = formatWith('.row("A", "N", int(-1e9, 1e9))');
  return {
    settings: {},
    problem: { "statement.md": statement, "format.ts": format, "samples/1.in": "3\n1 5 2\n", "samples/1.ans": "5\n" },
    solutions: {
      "reference.ts": `${REFERENCE_NOTE}\n${READ_INPUT}\nconsole.log(${REFERENCE});\n`,
      "brute.ts": `${BRUTE_NOTE}\n${READ_INPUT}\nconsole.log(${BRUTE});\n`,
    },
  };
}

export function functionExample(id: string, name: string): Starter {
  const signature = `function ${name}(numbers: number[]): number`;
  const statement = `# ${id}

Write \`${signature}\`, which returns the largest of the numbers.

There are from 1 to 100,000 of them, each an integer from −10⁹ to 10⁹.
`;
  const format = formatWith('.row("numbers", "N", int(-1e9, 1e9))\n  .asArguments("numbers")');
  return {
    settings: { function: name },
    problem: { "statement.md": statement, "format.ts": format, "samples/1.in": "[1,5,2]\n", "samples/1.ans": "5\n" },
    solutions: {
      "reference.ts": `${REFERENCE_NOTE}\n${signature} {\n  return ${REFERENCE};\n}\n`,
      "brute.ts": `${BRUTE_NOTE}\n${signature} {\n  return ${BRUTE};\n}\n`,
    },
  };
}

/** `two-sum` gives `twoSum`. */
export function functionNameFor(id: string): string {
  const name = id.replace(/^[\d_.-]+/, "").replace(/[-.]+(.?)/g, (_, letter: string) => letter.toUpperCase());
  return /^$|^(break|case|class|delete|for|function|if|in|new|return|switch|this|while)$/.test(name)
    ? "solution"
    : name;
}
