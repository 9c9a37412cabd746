import fs from "node:fs";
import { ancestors } from "../../support/paths.js";

/** The files and folders that no grant may cover. More may be added at any time. */
export class Secrets {
  readonly #places = new Set<string>();
  /** The secrets and all folders above them, so that a large workspace needs no search. */
  readonly #holders = new Set<string>();

  get count(): number {
    return this.#places.size;
  }

  get places(): string[] {
    return [...this.#places];
  }

  add(place: string): void {
    if (!fs.existsSync(place)) return;
    const real = fs.realpathSync.native(place);
    this.#places.add(real);
    for (const folder of ancestors(real)) {
      if (this.#holders.has(folder)) break;
      this.#holders.add(folder);
    }
  }

  has(realPath: string): boolean {
    return this.#places.has(realPath);
  }

  lieWithin(realPath: string): boolean {
    return this.#holders.has(realPath);
  }
}
