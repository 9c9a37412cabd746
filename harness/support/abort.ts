import { setMaxListeners } from "node:events";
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
