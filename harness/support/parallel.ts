import { setMaxListeners } from "node:events";

/** Runs `work` on each item, at most `width` at a time and in order. After a throw it starts no more. */
export async function mapInParallel<T, R>(
  items: readonly T[],
  width: number,
  work: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  const results = new Array<R>(items.length);
  let next = 0;
  const takeItems = async (): Promise<void> => {
    try {
      while (next < items.length) {
        const index = next++;
        results[index] = await work(items[index]!, index);
      }
    } finally {
      next = items.length;
    }
  };
  await settleAll(Array.from({ length: Math.min(width, items.length) }, takeItems));
  return results;
}

/** Like `Promise.all`, but nothing is still running when it rejects. */
export async function settleAll<T extends readonly unknown[] | []>(
  tasks: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}

/** Computes a key's value once. */
export function remember<K, V>(
  known: Pick<Map<K, V>, "has" | "get"> & { set(key: K, value: V): unknown },
  key: K,
  compute: () => V,
): V {
  if (!known.has(key)) known.set(key, compute());
  return known.get(key) as V;
}

/** Returns what stops the listening. One signal has a listener for each job, which Node would warn of as a leak. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener("abort", listener);
  return () => signal?.removeEventListener("abort", listener);
}

/** Aborts `target` along with the first of these signals, for the same reason. Returns what ends that link. */
export function forwardAbort(signals: (AbortSignal | undefined)[], target: AbortController): () => void {
  const stops = signals.map((signal) => {
    if (signal?.aborted) target.abort(signal.reason);
    return onAbort(signal, () => target.abort(signal!.reason));
  });
  return () => {
    for (const stop of stops) stop();
  };
}
