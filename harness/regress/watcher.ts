import fs from "node:fs";
import path from "node:path";
import type { Dependency } from "../session/options.js";
import { isFolder, isLeftover, listFolder, statOf } from "../support/files.js";

/** Files that cannot bear on a verdict, and so start no run. Vim makes `4913` to see whether it can write. */
const IRRELEVANT = /\.(log|md|tex|pdf|png|jpg|html|csv|tmp|o|class|exe)$|(?<!^problem)\.xml$|^4913$/i;

/** Watches folders rather than files, because editors save by putting a new file in the old one's place. */
export class Watcher {
  readonly #watchers = new Map<string, fs.FSWatcher>();
  readonly #wanted = new Map<string, Dependency>();

  constructor(
    private readonly onChange: (file: string) => void,
    readonly onFailure: (error: unknown) => void,
  ) {}

  /** `since` is when the caller may have read it: a change after that is reported at once. */
  add(place: string, kind: Dependency, since: number): void {
    const known = this.#wanted.get(place);
    if (kind === "file" && known === "file" && this.#watchers.has(path.dirname(place))) return;
    this.#wanted.set(place, known === "tree" ? known : kind);
    this.#watchAbove(place);
    if (kind === "file" && !known) this.#reportIfChanged(place, since);
    if (kind === "file" || kind === "ignored" || !isFolder(place)) return;
    this.#watch(place);
    for (const entry of kind === "tree" ? listFolder(place) : [])
      if (entry.isFolder && entry.path.split(path.sep).length < 40) this.add(entry.path, kind, since);
  }

  /** Watches the nearest folder above a place that exists, so that a missing file is seen to appear. */
  #watchAbove(place: string): void {
    if (!this.#wanted.has(place)) this.#wanted.set(place, "file");
    const parent = path.dirname(place);
    if (isFolder(parent)) this.#watch(parent);
    else if (parent !== place) this.#watchAbove(parent);
  }

  #reportIfChanged(file: string, since: number): void {
    const changed = statOf(file)?.ctimeMs ?? 0;
    if (changed > since && changed <= Date.now() + 1) this.onChange(file);
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #watch(folder: string): void {
    if (this.#watchers.has(folder)) return;
    try {
      const watcher = fs.watch(folder, (_, name) => this.#notice(folder, name ?? ""));
      watcher.on("error", () => this.#forget(folder));
      this.#watchers.set(folder, watcher);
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
      /tree|entries/.test(this.#wanted.get(folder) ?? "") && !isLeftover(name) && !IRRELEVANT.test(name);
    if (own ? own !== "ignored" : inWatchedFolder) this.onChange(place);
  }
}
