import { setMaxListeners } from "node:events";
/** Returns what stops the listening. One signal has a listener for each job, which Node would warn of as a leak. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener("abort", listener);
  return () => signal?.removeEventListener("abort", listener);
}

/** Aborts `target` along with `signal`, for the same reason. Returns what ends that link. */
export function forwardAbort(signal: AbortSignal, target: AbortController): () => void {
  if (signal.aborted) target.abort(signal.reason);
  return onAbort(signal, () => target.abort(signal.reason));
}
