import fs from "node:fs";
import path from "node:path";
import type { Dependency } from "../session/options.js";
import { isFolder, isLitter, listFolder, statOf } from "../support/files.js";
import { ancestors } from "../support/paths.js";

/** In a watched tree, what cannot bear on a verdict: a log that the user's shell writes must not start a run. */
const IRRELEVANT = /\.(log|md|tex|pdf|png|jpg|html|csv|tmp|o|class|exe)$|(?<!^problem)\.xml$|^4913$/i;

/** Watches folders rather than files, because editors save by putting a new file in the old one's place. */
export class Watcher {
  readonly #watchers = new Map<string, fs.FSWatcher>();
  readonly #wanted = new Map<string, Dependency>();
  readonly #onChange: (file: string) => void;

  constructor(
    onChange: (file: string) => void,
    readonly onFailure: (error: unknown) => void,
  ) {
    this.#onChange = onChange;
  }

  /** `since` is when the caller may have read it: a change after that is reported at once. */
  add(place: string, kind: Dependency, since: number): void {
    const known = this.#wanted.get(place);
    if (kind === "file" && known === "file" && this.#watchers.has(path.dirname(place))) return;
    this.#wanted.set(place, known === "tree" ? known : kind);
    // What does not exist yet is seen to appear from the nearest folder that does.
    for (const step of ancestors(place)) {
      if (!this.#wanted.has(step)) this.#wanted.set(step, "file");
      if (!isFolder(path.dirname(step))) continue;
      this.#watch(path.dirname(step));
      break;
    }
    if (kind === "ignored") return;
    if (kind === "file") {
      const changed = statOf(place)?.ctimeMs ?? 0;
      if (!known && changed > since && changed <= Date.now() + 1) this.#onChange(place);
    } else if (isFolder(place)) {
      this.#watch(place);
      if (kind === "tree")
        for (const entry of listFolder(place))
          if (entry.isFolder && entry.path.split(path.sep).length < 40) this.add(entry.path, kind, since);
    }
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #watch(folder: string): void {
    if (this.#watchers.has(folder)) return;
    try {
      const watcher = fs.watch(folder, (_, name) => this.#notice(folder, name ?? ""));
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.#forget(folder)),
      );
    } catch (error) {
      this.onFailure(error);
    }
  }

  #forget(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }

  #notice(folder: string, name: string): void {
    const place = path.join(folder, name);
    // A folder that was replaced needs a new watcher, which the next run sets.
    this.#forget(place);
    const own = this.#wanted.get(place);
    const inWatchedFolder =
      /tree|entries/.test(this.#wanted.get(folder) ?? "") && !isLitter(name) && !IRRELEVANT.test(name);
    if (own ? own !== "ignored" : inWatchedFolder) this.#onChange(place);
  }
}
