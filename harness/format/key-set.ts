const EMPTY = -0x8000_0000;

/** A Set that keeps 32-bit integers in an open table, which is several times quicker for a million of them. */
export class KeySet {
  #table = new Int32Array(16).fill(EMPTY);
  #size = 0;
  #others: Set<unknown> | undefined;

  /** False if the key was there already. */
  add(key: unknown): boolean {
    if (typeof key !== "number" || (key | 0) !== key || key === EMPTY) {
      this.#others ??= new Set();
      return this.#others.size < this.#others.add(key).size;
    }
    if (!insert(this.#table, key)) return false;
    if (++this.#size * 2 > this.#table.length) {
      const old = this.#table;
      this.#table = new Int32Array(old.length * 4).fill(EMPTY);
      for (let at = 0; at < old.length; at++) if (old[at] !== EMPTY) insert(this.#table, old[at]!);
    }
    return true;
  }
}

function insert(table: Int32Array, key: number): boolean {
  const mask = table.length - 1;
  let slot = Math.imul(key, 0x9e3779b1) >>> Math.clz32(mask);
  while (table[slot] !== EMPTY && table[slot] !== key) slot = (slot + 1) & mask;
  const isNew = table[slot] === EMPTY;
  table[slot] = key;
  return isNew;
}
