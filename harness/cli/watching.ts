import { type WatchHooks, watch } from "../commands/watch.js";
import { safeLine } from "../report/terminal.js";
import { errorMessage, forUser, InputError } from "../support/errors.js";
import { displayPath } from "../support/paths.js";
import type { Context } from "./command.js";
import { EXIT } from "./exit-status.js";
import { type KeySettings, type Narrowing, WatchKeys } from "./watch-keys.js";

/** Does a command's work once or, with --watch, after every change until Ctrl-C. Returns the exit status. */
export async function onceOrWatching(
  watching: KeySettings | false | undefined,
  { screen, signal }: Context,
  work: (hooks: Partial<WatchHooks>, narrowing: Narrowing) => Promise<number>,
): Promise<number> {
  if (!watching) return work({}, {});
  if (screen.json) throw new InputError("--json prints one document, and --watch never ends. Leave out one of them.");
  const { dim } = screen.style.paint;
  const waiting = (): void => {
    screen.print(["", dim(`Watching for changes. ${keys?.help ?? "Ctrl-C ends it."}`)]);
    screen.flush();
  };
  let watched = false;
  let fatal: unknown;
  const giveUp = new AbortController();
  const again = async (hooks: WatchHooks, changed: string | undefined): Promise<void> => {
    screen.clear();
    if (changed) screen.print(dim(`${safeLine(displayPath(changed, process.cwd()))} changed`));
    const onDependency: WatchHooks["onDependency"] = (...args) => {
      watched = true;
      hooks.onDependency(...args);
    };
    await work({ ...hooks, onDependency }, keys?.narrowing ?? {});
    waiting();
  };
  const onError = (error: unknown): void => {
    // With nothing to watch, as after a mistyped flag, no change could mend it.
    if (!watched) fatal = error;
    if (fatal) giveUp.abort();
    else {
      screen.error(errorMessage(forUser(error)));
      waiting();
    }
  };
  let status: number = EXIT.interrupted;
  const reruns = new EventTarget();
  const quit = (isInterrupt: boolean): void => {
    if (!isInterrupt) status = EXIT.ok;
    giveUp.abort();
  };
  const rerun = (): void => void reruns.dispatchEvent(new Event("rerun"));
  const keys =
    process.stdin.isTTY && process.stdin.readable && process.stdout.isTTY
      ? new WatchKeys(screen, watching, { rerun, quit })
      : undefined;
  await watch(again, { signal: AbortSignal.any([signal, giveUp.signal]), onError, reruns }).finally(() =>
    keys?.close(),
  );
  if (fatal) throw fatal;
  screen.status("");
  return status;
}
