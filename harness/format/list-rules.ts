import { clip } from "../support/text.js";
import { KeySet } from "./key-set.js";
import { amountOf, compareValues, identityOf, type ListNode, type Scope } from "./model.js";

/** Returns a function that is shown each element in turn, and says which rule it breaks. */
export function ruleChecker(
  { rules }: ListNode,
  name: string,
): (item: unknown, position: number) => string | undefined {
  const { distinctBy, sortedBy, descending, sum = {} } = rules;
  const seen = new KeySet();
  const totals: Record<string, number> = {};
  const bounded = Object.entries(sum);
  let previous: unknown;
  const said = (item: unknown, position: number): string =>
    `${name}[${position + 1}]${typeof item === "object" ? "" : ` is ${clip(String(item), 30)}, which`}`;
  return (item, position) => {
    if (distinctBy && !seen.add(identityOf(distinctBy(item))))
      return `${said(item, position)} repeats an earlier one; ${name} must be distinct`;
    if (sortedBy) {
      const key = sortedBy(item);
      if (position > 0 && compareValues(previous, key) * (descending ? -1 : 1) > 0) {
        return `${said(item, position)} is out of order; ${name} must be ${descending ? "descending" : "ascending"}`;
      }
      previous = key;
    }
    for (const [field, limit] of bounded) {
      totals[field] = (totals[field] ?? 0) + amountOf((item as Scope)[field]);
      if (totals[field] > limit)
        return `the sum of ${field} reaches ${totals[field]} in ${name}[${position + 1}], above ${limit}`;
    }
    return undefined;
  };
}
