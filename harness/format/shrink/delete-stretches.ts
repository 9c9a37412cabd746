import type { Shrinking, State } from "./state.js";

/** Up to this size, stretches of two are tried at every offset, for bugs that depend on parity. */
const SMALL = 32;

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
