import { onAbort } from "./abort.js";

/** Like `Promise.all`, but nothing is still running when it rejects. */
export async function settleAll<T extends readonly unknown[] | []>(
  tasks: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}

export interface Schedule<R> {
  /** How many items may run at once. As a function, it is asked again whenever one ends. */
  width: number | (() => number);
  signal?: AbortSignal;
  /** Whether this result makes all later items pointless. */
  isFinal?: (result: R) => boolean;
  /** Called in item order. */
  onResult?: (result: R) => void;
}

/**
 * Runs items side by side, yet gives what running them one by one would: the results up to the first final one.
 * Later items are cancelled. Nothing is still running when it settles.
 */
export async function runInOrder<T, R>(
  items: readonly T[],
  work: (item: T, signal: AbortSignal) => Promise<R>,
  { width, signal, isFinal, onResult }: Schedule<R>,
): Promise<R[]> {
  const done = new Map<number, R>();
  const running = new Map<number, AbortController>();
  const results: R[] = [];
  const errors: unknown[] = [];
  let last = items.length - 1;
  let wake = (): void => {};
  const cancelAfter = (index: number): void => {
    last = Math.min(last, index);
    for (const [other, controller] of running) if (other > last) controller.abort();
  };
  const cancelAll = (): void => cancelAfter(-1);
  const start = async (index: number): Promise<void> => {
    const controller = new AbortController();
    running.set(index, controller);
    try {
      const result = await work(items[index]!, controller.signal);
      done.set(index, result);
      if (isFinal?.(result)) cancelAfter(index);
      while (results.length <= last && done.has(results.length)) {
        results.push(done.get(results.length) as R);
        onResult?.(results.at(-1) as R);
      }
    } catch (error) {
      if (!controller.signal.aborted) errors.push(error);
      if (errors.length > 0) cancelAll();
    }
    running.delete(index);
    wake();
  };

  signal?.throwIfAborted();
  const stopListening = onAbort(signal, cancelAll);
  for (let next = 0; next <= last || running.size > 0; ) {
    while (next <= last && running.size < (typeof width === "number" ? width : width())) void start(next++);
    await new Promise<void>((resolve) => {
      wake = resolve;
      if (running.size === 0) resolve();
    });
  }
  stopListening();
  signal?.throwIfAborted();
  if (errors.length > 0) throw errors[0];
  return results;
}

/** Runs `work` on each item, at most `width` at a time and in order. After a throw it starts no more. */
export function mapInParallel<T, R>(
  items: T[],
  width: number,
  work: (item: T, at: number) => Promise<R>,
): Promise<R[]> {
  return runInOrder([...items.keys()], (at) => work(items[at]!, at), { width });
}
