import type { StructNode } from "./model.js";
import { type ParseOptions, parseInput } from "./parse.js";
import { InvalidInput } from "./reader.js";

export interface UnreachedBound {
  field: string;
  bound: "minimum" | "maximum";
  /** The value that came nearest, and the bound as it stood there. */
  nearest: string;
  limit: string;
}

/** How near an input comes to a bound. */
export type Reach = UnreachedBound & { gap: number };

/** A `Reach` for each bound. An input that is not valid counts as far as it could be read. */
export function measureReach(struct: StructNode, input: string): Reach[] {
  const nearest = { minimum: new Map<string, Reach>(), maximum: new Map<string, Reach>() };
  const note = (field: string, bound: Reach["bound"], value: number | bigint, limit: number | bigint): void => {
    const gap = Math.abs(Number((value as number) - (limit as number)));
    if (gap < (nearest[bound].get(field)?.gap ?? Number.POSITIVE_INFINITY))
      nearest[bound].set(field, { field, bound, nearest: String(value), limit: String(limit), gap });
  };
  const onValue: ParseOptions["onValue"] = (field, value, min, max) => {
    note(field, "minimum", value, min);
    note(field, "maximum", value, max);
  };
  try {
    parseInput(struct, input, { forgiving: true, onValue });
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
  }
  return [...nearest.minimum].flatMap(([field, minimum]) => [minimum, nearest.maximum.get(field)!]);
}
