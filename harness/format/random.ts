const TWO_32 = 0x1_0000_0000;

/** Seeded random numbers. Only integer arithmetic is used, so a seed gives the same numbers on every platform. */
export class Random {
  #a = 0x9e3779b9 | 0;
  #b = 0x243f6a88;
  #c = 0xb7e15162 | 0;
  #counter = 1;

  constructor(seed: number | string, stream = 0) {
    const text = String(seed);
    for (let at = 0; at < text.length; at++) {
      this.#a ^= text.charCodeAt(at);
      this.#next();
      this.#next();
    }
    this.#b ^= stream;
    for (let round = 0; round < 15; round++) this.#next();
  }

  /** Chris Doty-Humphrey's sfc32. */
  #next(): number {
    const result = (((this.#a + this.#b) | 0) + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + result) | 0;
    return result >>> 0;
  }

  /** From `min` to `max`, both included. */
  int(min: number, max: number): number {
    const span = max - min + 1;
    if (span <= 0x10_0000) return min + Math.floor((this.#next() / TWO_32) * span);
    if (span > 2 ** 44) return Number(this.bigint(BigInt(min), BigInt(max)));
    return min + Math.floor((((this.#next() >>> 12) * TWO_32 + this.#next()) / 2 ** 52) * span);
  }

  /** From `min` to `max`, both included. */
  bigint(min: bigint, max: bigint): bigint {
    const span = max - min + 1n;
    let bits = BigInt(this.#next());
    for (let covered = 1n; covered < span; covered <<= 32n) bits = (bits << 32n) | BigInt(this.#next());
    return min + (bits % span);
  }

  /** True with this probability. */
  chance(probability: number): boolean {
    return this.#next() < probability * TWO_32;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)]!;
  }

  /** In place. */
  shuffle<T>(items: T[]): T[] {
    for (let at = items.length - 1; at > 0; at--) {
      const other = this.int(0, at);
      const item = items[at]!;
      items[at] = items[other]!;
      items[other] = item;
    }
    return items;
  }
}
