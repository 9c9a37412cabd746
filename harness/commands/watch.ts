import { setTimeout as sleep } from "node:timers/promises";
import { Watcher } from "../regress/watcher.js";
import type { CommonOptions } from "../session/options.js";
import { onAbort } from "../support/abort.js";
import { errorMessage, InputError } from "../support/errors.js";
import { statOf } from "../support/files.js";

/** One save is several events, and a file may be absent between two of them. */
const QUIET_MS = 4;

/** To be spread into the options of `judge` or `testWorkspace`. */
export type WatchHooks = Required<Pick<CommonOptions, "signal" | "onDependency">>;

export interface WatchOptions {
  /** Ends the watching. */
  signal: AbortSignal;
  /** Called with what `work` rejects with, unless it was cancelled. The watching goes on. */
  onError?: (error: unknown) => void;
  /** @internal Its "rerun" events start the work again. */
  reruns?: EventTarget;
}

/** Runs `work` now, and again whenever a file that it depended on changes. A run that is out of date is cancelled. */
export async function watch(
  work: (hooks: WatchHooks, changed: string | undefined) => Promise<unknown>,
  { signal, onError, reruns }: WatchOptions,
): Promise<void> {
  let outdated = new AbortController();
  let changed: string | undefined;
  let changedAt = 0;
  let failure: unknown;
  const watcher = new Watcher(
    (file) => {
      // A program may save by way of a file of its own, which is gone by now.
      if (!outdated.signal.aborted || (changed && !statOf(changed))) changed = file;
      changedAt = performance.now();
      outdated.abort();
    },
    (error) => {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") failure = error;
    },
  );
  const stopListening = onAbort(signal, () => outdated.abort());
  reruns?.addEventListener("rerun", () => {
    changed = undefined;
    outdated.abort();
  });
  try {
    while (!signal.aborted) {
      const { signal: current } = outdated;
      const started = Date.now() + 1;
      const hooks: WatchHooks = { signal: current, onDependency: (place, kind) => watcher.add(place, kind, started) };
      await work(hooks, changed).catch((error: unknown) => current.aborted || onError?.(error));
      if (failure)
        throw new InputError(
          `Cannot watch for changes (${errorMessage(failure)}). Name fewer problems, or raise fs.inotify.max_user_watches.`,
        );
      // The timer keeps the process alive where there is not yet anything to watch.
      await sleep(2 ** 31 - 1, undefined, { signal: current }).catch(() => {});
      while (performance.now() - changedAt < QUIET_MS) await sleep(QUIET_MS);
      outdated = new AbortController();
    }
  } finally {
    stopListening();
    watcher.close();
  }
}
