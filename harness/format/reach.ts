import type { StructNode } from "./model.js";
import { parseInput } from "./parse.js";
import { InvalidInput } from "./reader.js";

export interface UnreachedBound {
  field: string;
  bound: "minimum" | "maximum";
  /** The value that came nearest, and the bound as it stood there. */
  nearest: string;
  limit: string;
}

type Numeric = number | bigint;

/** The bounds that none of these inputs reaches. An input that is not valid counts as far as it could be read. */
export function findUnreachedBounds(struct: StructNode, inputs: Iterable<string>): UnreachedBound[] {
  const nearest = new Map<string, Record<UnreachedBound["bound"], { value: Numeric; limit: Numeric; gap: number }>>();
  const onValue = (field: string, value: Numeric, min: Numeric, max: Numeric): void => {
    const [below, above] = [Number((value as number) - (min as number)), Number((max as number) - (value as number))];
    const known = nearest.get(field);
    if (!known)
      nearest.set(field, { minimum: { value, limit: min, gap: below }, maximum: { value, limit: max, gap: above } });
    if (known && below < known.minimum.gap) known.minimum = { value, limit: min, gap: below };
    if (known && above < known.maximum.gap) known.maximum = { value, limit: max, gap: above };
  };
  for (const input of inputs) {
    try {
      parseInput(struct, input, { forgiving: true, onValue });
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
    }
  }
  return [...nearest].flatMap(([field, bounds]) =>
    (["minimum", "maximum"] as const)
      .filter((bound) => bounds[bound].gap > 0)
      .map((bound) => ({ field, bound, nearest: String(bounds[bound].value), limit: String(bounds[bound].limit) })),
  );
}
