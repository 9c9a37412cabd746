import type { Changes } from "./sites.js";
import type { Shrinking, State } from "./state.js";

/** Up to this size, stretches of two are tried at every offset, for bugs that depend on parity. */
const SMALL = 32;
const FEW = 8;
const MOST_SITES_TO_MERGE = 256;

/** Deletes tests, elements, rows, letters, vertices and edges: outermost first, in halves, then quarters, down to one. */
export function* deleteStretches(state: State): Shrinking {
  for (let at = 0; at < state.dimensions.length; at++) {
    const size = (): number => state.dimensions[at]?.size ?? 0;
    for (
      let length = Math.ceil(size() / 2);
      length >= 1;
      length = length === 1 ? 0 : Math.ceil(Math.min(length, size()) / 2)
    ) {
      // From the end, so that a deletion does not move what is yet to be tried.
      for (let to = size(); to > 0; to = Math.min(to - (length === 2 && size() <= SMALL ? 1 : length), size())) {
        const dimension = state.dimensions[at]!;
        const cut = { dimension, from: Math.max(0, to - length), to };
        if (!(yield* state.attempt({ cut: { ...cut, merge: false } })) && dimension.hasVertices)
          yield* state.attempt({ cut: { ...cut, merge: true } });
      }
    }
  }
}

/** Halves each of a few large dimensions in turn, as one may be able to shrink only once another has. */
export function* halveInTurn(state: State): Shrinking {
  for (let before = -1; before < state.improvements; ) {
    before = state.improvements;
    for (let at = 0; at < Math.min(state.dimensions.length, FEW); at++) {
      const dimension = state.dimensions[at]!;
      const { size, hasVertices: merge } = dimension;
      if (size <= SMALL) continue;
      if (!(yield* state.attempt({ cut: { dimension, from: size >> 1, to: size, merge } })))
        yield* state.attempt({ cut: { dimension, from: 0, to: size >> 1, merge } });
    }
  }
}

/** Deletes an element and adds its number to the one before, for bugs that depend on a total. */
export function* mergeNeighbours(state: State): Shrinking {
  for (let at = state.sites.length - 1; at > 0 && at < MOST_SITES_TO_MERGE; at = Math.min(at, state.sites.length) - 1) {
    const { field, position, value, quantity } = state.sites[at]!;
    const before = state.sites.slice(0, at).findLast((site) => site.quantity && site.field === field);
    if (!quantity || !before || before.position >= position || value === 0n) continue;
    const changes: Changes = new Map();
    before.set(changes, before.value + value);
    for (const dimension of state.dimensions.filter(({ size }) => size > position).slice(0, FEW))
      if (yield* state.attempt({ cut: { dimension, from: position, to: position + 1, merge: true }, changes })) break;
  }
}
