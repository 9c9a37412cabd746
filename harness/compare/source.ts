import fs from "node:fs";

const WINDOW_BYTES = 1 << 18;

/** Text to compare: a file, or bytes in memory. */
export type Content = { file: string } | Buffer;

/** Random access to content of any size, through one small window. */
export class Source {
  readonly size: number;
  readonly #descriptor: number | undefined;
  readonly #buffer: Buffer;
  #start = 0;
  #end = 0;

  constructor(content: Content) {
    if ("file" in content) {
      this.#descriptor = fs.openSync(content.file, "r");
      this.size = fs.fstatSync(this.#descriptor).size;
      this.#buffer = Buffer.allocUnsafe(Math.min(this.size, WINDOW_BYTES));
    } else {
      this.#buffer = content;
      this.size = this.#end = content.length;
    }
  }

  /** The byte at an offset, or -1 outside the content. */
  at(offset: number): number {
    if (offset < this.#start || offset >= this.#end) {
      if (offset < 0 || offset >= this.size) return -1;
      // Callers step back a little as well as forward.
      this.#load(Math.max(0, offset - 8192));
    }
    return this.#buffer[offset - this.#start]!;
  }

  /** The bytes from an offset to the window's end: valid until the next call. Empty only at the end. */
  from(offset: number): Buffer {
    if (this.at(offset) < 0) return this.#buffer.subarray(0, 0);
    return this.#buffer.subarray(offset - this.#start, this.#end - this.#start);
  }

  /** A short stretch, decoded. */
  text(start: number, end: number, encoding: BufferEncoding = "utf8"): string {
    const last = Math.min(end, this.size);
    if (start >= last) return "";
    if (start < this.#start || last > this.#end) this.#load(start);
    return this.#buffer.toString(encoding, start - this.#start, last - this.#start);
  }

  close(): void {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor);
  }

  #load(start: number): void {
    this.#start = start;
    this.#end = start + fs.readSync(this.#descriptor!, this.#buffer, 0, this.#buffer.length, start);
  }
}

export function withSources<T>(first: Content, second: Content, use: (first: Source, second: Source) => T): T {
  const left = new Source(first);
  try {
    const right = new Source(second);
    try {
      return use(left, right);
    } finally {
      right.close();
    }
  } finally {
    left.close();
  }
}

export const NEWLINE = 10;

export const isSpace = (byte: number): boolean => byte === 32 || (byte >= 9 && byte <= 13);
export const isBlank = (byte: number): boolean => byte === 32 || byte === 9 || byte === 13;
export const isInToken = (byte: number): boolean => byte >= 0 && !isSpace(byte);

export function skip(source: Source, offset: number, test: (byte: number) => boolean): number {
  let at = offset;
  while (test(source.at(at))) at++;
  return at;
}

/** How many bytes the two have in common from these offsets on. */
export function commonLength(left: Source, leftAt: number, right: Source, rightAt: number): number {
  let length = 0;
  // Bytewise at first, for when differences are dense; then in growing blocks, at the speed of memcmp.
  for (let block = 256; ; block = Math.min(block * 4, WINDOW_BYTES)) {
    let stretch = 64;
    if (length > 0) {
      const [a, b] = [left.from(leftAt + length), right.from(rightAt + length)];
      stretch = Math.min(a.length, b.length, block);
      if (stretch === 0) return length;
      if (a.compare(b, 0, stretch, 0, stretch) === 0) {
        length += stretch;
        continue;
      }
    }
    for (const end = length + stretch; length < end; length++) {
      const byte = left.at(leftAt + length);
      if (byte < 0 || byte !== right.at(rightAt + length)) return length;
    }
  }
}
