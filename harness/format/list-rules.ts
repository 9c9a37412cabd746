import { clip } from "../support/text.js";
import { KeySet } from "./key-set.js";
import { amountIn, compareValues, identityOf, type ListNode, type Scope } from "./model.js";

type RuleCheck = (item: unknown, position: number) => string | undefined;

/** Returns a function that is shown each element in turn, and says which rule it breaks. Its messages count from `base`. */
export function ruleChecker({ rules }: ListNode, name: string, base = 1): RuleCheck {
  const { distinctBy, sortedBy, descending, sum = {} } = rules;
  const seen = new KeySet();
  const totals: Record<string, number> = {};
  const bounded = Object.entries(sum);
  let previous: unknown;
  const said = (item: unknown, position: number): string =>
    `${name}[${position + base}]${typeof item === "object" ? "" : ` is ${clip(String(item), 30)}, which`}`;
  const repeats: RuleCheck = (item, position) => {
    if (!distinctBy || seen.add(identityOf(distinctBy(item)))) return undefined;
    return `${said(item, position)} repeats an earlier one; ${name} must be distinct`;
  };
  const breaksOrder: RuleCheck = (item, position) => {
    if (!sortedBy) return undefined;
    const before = previous;
    previous = sortedBy(item);
    if (position === 0 || compareValues(before, previous) * (descending ? -1 : 1) <= 0) return undefined;
    return `${said(item, position)} is out of order; ${name} must be ${descending ? "descending" : "ascending"}`;
  };
  const exceedsSum: RuleCheck = (item, position) => {
    for (const [field, limit] of bounded) {
      totals[field] = (totals[field] ?? 0) + amountIn(item as Scope, field);
      if (totals[field] > limit)
        return `the sum of ${field} reaches ${totals[field]} in ${name}[${position + base}], above ${limit}`;
    }
    return undefined;
  };
  return (item, position) => repeats(item, position) ?? breaksOrder(item, position) ?? exceedsSum(item, position);
}
