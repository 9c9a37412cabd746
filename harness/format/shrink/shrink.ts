import type { Scope, StructNode } from "../model.js";
import { deleteStretches, halveInTurn, mergeNeighbours } from "./delete-stretches.js";
import { lowerEqualGroups, lowerInBulk, lowerInPairs, lowerSingly } from "./lower-values.js";
import { type Shrinking, State } from "./state.js";

/** Cheapest and most fruitful first. A later pass runs only once the earlier ones have nothing left to do. */
const PASSES = [
  halveInTurn,
  deleteStretches,
  lowerInBulk,
  lowerSingly,
  lowerEqualGroups,
  lowerInPairs,
  mergeNeighbours,
];

/** Proposes ever simpler valid inputs. The last one that it was told fails is the smallest. */
export function* shrinkInput(struct: StructNode, value: Scope): Shrinking {
  const state = new State(struct, value);
  for (let next = 0; next < PASSES.length; ) {
    const before = state.improvements;
    yield* PASSES[next]!(state);
    next = state.improvements > before ? 0 : next + 1;
  }
}
