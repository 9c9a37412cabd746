import type { ValueType } from "./types.js";

const BASES: Record<string, RegExp> = {
  number: /^(number|int|integer|long)$/i,
  float: /^(float|double)$/i,
  bigint: /^bigint$/i,
  string: /^(string|str|char|character)$/i,
  boolean: /^(boolean|bool)$/i,
  void: /^(void|None|undefined)$/,
  ListNode: /^ListNode(<.*>)?$/,
  TreeNode: /^TreeNode(<.*>)?$/,
};
/** LeetCode's other types. Each problem has its own meaning for them, and its own way to write them in a case. */
const SITE_TYPES =
  /^(_?Node|Function|function|Callable|NestedInteger|Employee|Iterator|MountainArray|BinaryMatrix|ArrayReader|CustomFunction|Master|Robot|Generator|Interval|Fn)\b/;
const LIST = /^(?:(?:typing\.)?(?:(?:Readonly)?Array\.?|[Ll]ist|Sequence)[<[](.+)[>\]]|(.+)\[\])$/;
const WRAPPED = /^(?:(?:typing\.)?Optional\[(.+)\]|Promise<(.+)>|\(([^()]+)\)|["'](.+)["']|[?!](.+)|(.+)[?=])$/;

/** The type behind a TypeScript type, a JSDoc type or a Python hint. */
export function valueTypeOf(written: string | undefined): ValueType {
  const type = (written ?? "").slice(0, 200).replace(/\breadonly\b|\s/g, "");
  if (/^\((|[^()]*:.*)\)(=>|$)/.test(type)) return "Function";
  const bare = type.replace(/\|(null|undefined|None)$|^(null|undefined|None)\|/, "");
  const inner = bare === type ? WRAPPED.exec(type)?.slice(1).find(Boolean) : bare;
  if (inner) return valueTypeOf(inner);
  const element = LIST.exec(type)?.slice(1).find(Boolean);
  if (element) return `${valueTypeOf(element)}[]`;
  return Object.keys(BASES).find((base) => BASES[base]!.test(type)) ?? SITE_TYPES.exec(type)?.[0] ?? "any";
}

export const baseOf = (type: ValueType): string => type.replaceAll("[]", "");
export const isNode = (type: ValueType): boolean => /^(List|Tree)Node/.test(type);
export const canBeSupplied = (type: ValueType): boolean => baseOf(type) === "any" || baseOf(type) in BASES;

/** For a parameter with no type: a node, if the code follows its links or it has the name that LeetCode gives to nodes. */
export function guessType(name: string, code: string): ValueType {
  if (!/^\w+$/.test(name)) return "any";
  const follows = (links: string, usualNames: RegExp): boolean =>
    new RegExp(`${usualNames.test(name) ? "" : `(?<![\\w.])${name}[?!]?`}\\.(${links})\\b(?!\\()`).test(code);
  if (follows("left|right", /^(root\d?|subRoot)$/)) return "TreeNode";
  if (follows("next", /^(head\d?|l[12]|list[12])$/)) return "ListNode";
  return name === "lists" && /\.next\b(?!\()/.test(code) ? "ListNode[]" : "any";
}
