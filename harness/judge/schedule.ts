import { mapInParallel } from "../support/parallel.js";

export interface Schedule<R> {
  width: number;
  signal: AbortSignal | undefined;
  /** Whether this result makes all later items pointless. */
  isFinal: (result: R) => boolean;
  /** Called in item order. */
  onResult?: (result: R) => void;
}

/**
 * Runs items side by side, yet gives what running them one by one would: the results up to the first final one.
 * Later items are cancelled.
 */
export async function runInOrder<T, R>(
  items: readonly T[],
  work: (item: T, signal: AbortSignal) => Promise<R>,
  { width, signal, isFinal, onResult }: Schedule<R>,
): Promise<R[]> {
  const done = new Map<number, R>();
  const running = new Map<number, AbortController>();
  const results: R[] = [];
  let last = items.length - 1;
  const cancelAfter = (index: number): void => {
    last = Math.min(last, index);
    for (const [other, controller] of running) if (other > last) controller.abort();
  };
  const cancelAll = (): void => cancelAfter(-1);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", cancelAll);
  try {
    await mapInParallel(items, width, async (item, index) => {
      if (index > last) return;
      const controller = new AbortController();
      running.set(index, controller);
      try {
        const result = await work(item, controller.signal);
        done.set(index, result);
        if (isFinal(result)) cancelAfter(index);
      } catch (error) {
        if (controller.signal.aborted) return;
        cancelAll();
        throw error;
      } finally {
        running.delete(index);
      }
      while (results.length <= last && done.has(results.length)) {
        results.push(done.get(results.length) as R);
        onResult?.(results.at(-1) as R);
      }
    });
  } finally {
    signal?.removeEventListener("abort", cancelAll);
  }
  signal?.throwIfAborted();
  return results;
}
