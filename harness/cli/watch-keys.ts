// The keys of --watch, on a terminal.

import readline from "node:readline";
import { safeLine } from "../report/terminal.js";
import type { Screen } from "./screen.js";

/** What the keys have made of the command's own choice. */
export interface Narrowing {
  onlyFailed?: boolean;
  /** A part of a path. */
  filter?: string;
}

export interface KeySettings {
  /** What the command can run fewer of. */
  narrows?: "case" | "solutions";
}

export class WatchKeys {
  narrowing: Narrowing = {};
  /** The filter so far, while one is being typed. */
  #typed: string | undefined;
  readonly #onKey = (text: string | undefined, key: readline.Key): void => this.#press(text ?? "", key);

  constructor(
    readonly screen: Screen,
    readonly settings: KeySettings,
    readonly actions: { rerun: () => void; quit: (isInterrupt: boolean) => void },
  ) {
    readline.emitKeypressEvents(process.stdin);
    process.stdin.setRawMode(true).on("keypress", this.#onKey);
  }

  get help(): string {
    const { narrows } = this.settings;
    const { onlyFailed, filter } = this.narrowing;
    const state = onlyFailed ? "Only what failed. " : filter ? `Only "${safeLine(filter)}". ` : "";
    const keys = [
      "r reruns",
      narrows && "a all",
      narrows && "f only failed",
      narrows === "solutions" && "p filter",
      "q quits",
    ];
    return `${state}Keys: ${keys.filter(Boolean).join(", ")}.`;
  }

  close(): void {
    process.stdin.off("keypress", this.#onKey).setRawMode(false).pause();
  }

  #press(text: string, { name, ctrl }: readline.Key): void {
    const { narrows } = this.settings;
    if (ctrl && name === "c") this.actions.quit(true);
    else if (this.#typed !== undefined) this.#type(text, name);
    else if (name === "q" || (ctrl && name === "d")) this.actions.quit(false);
    else if (name === "r" || name === "return") this.actions.rerun();
    else if (narrows && (name === "a" || name === "f")) this.#narrow({ onlyFailed: name === "f" });
    else if (narrows === "solutions" && name === "p") this.#show("");
  }

  #type(text: string, name: string | undefined): void {
    const typed = this.#typed!;
    if (name === "backspace") this.#show([...typed].slice(0, -1).join(""));
    else if (name === "return" || name === "escape") this.#show(undefined);
    else if (text >= " ") this.#show(typed + text);
    if (name === "return") this.#narrow({ filter: typed });
  }

  #show(typed: string | undefined): void {
    this.#typed = typed;
    this.screen.status(typed === undefined ? "" : `A part of a path: ${safeLine(typed)}`);
  }

  #narrow(narrowing: Narrowing): void {
    this.narrowing = narrowing;
    this.actions.rerun();
  }
}
