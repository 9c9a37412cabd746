import fs from "node:fs";
import { Readable } from "node:stream";
import { guardFor, type Round } from "./round.js";

/** What Node reads from a file at a time. */
const CHUNK_BYTES = 65_536;
const READ_DELAY_MS = 0.01;
const GUARD = guardFor("fs", fs);

type Encoding = BufferEncoding | { encoding?: BufferEncoding | null } | null | undefined;

const encodingOf = (options: Encoding): BufferEncoding | undefined =>
  (typeof options === "object" ? options?.encoding : options) ?? undefined;

/** A stream over the input that delivers as a file's does. Each stream but stdin has an offset of its own. */
export function inputStream(round: Round, cursor: { offset: number }, encoding?: BufferEncoding): Readable {
  return new Readable({
    encoding,
    highWaterMark: CHUNK_BYTES,
    read(): void {
      round.schedule(READ_DELAY_MS, () => {
        const chunk = Buffer.from(round.bytes.subarray(cursor.offset, cursor.offset + CHUNK_BYTES));
        cursor.offset += chunk.length;
        this.push(chunk.length > 0 ? chunk : null);
      });
    },
  });
}

export function standInFs(round: Round): object {
  const isInput = (file: unknown): boolean =>
    typeof file === "string" &&
    (/^(\.?\/)?dev\/stdin$/.test(file) || file.replace(/^\.\//, "") === round.script.inputFile);
  const refuse = (file: unknown): never => round.giveUp(`the file ${String(file)}`);
  const write = (target: unknown, data: unknown, encoding?: Encoding): number => {
    if (typeof data !== "string" && !ArrayBuffer.isView(data))
      throw new TypeError("The data must be a string or a Buffer.");
    const named = encodingOf(encoding);
    const bytes = typeof data === "string" && named ? Buffer.from(data, named) : (data as string | Uint8Array);
    if (target === 1) round.write(bytes);
    else if (target !== 2 && target !== "/dev/stderr") refuse(target);
    return Buffer.byteLength(bytes);
  };
  return {
    __proto__: GUARD,
    readFileSync(file: unknown, options: Encoding): string | Buffer {
      if (file !== 0 && !isInput(file)) refuse(file);
      // Opening /dev/stdin starts from the beginning, and leaves descriptor 0 where it was.
      const start = file === 0 ? round.offset : 0;
      if (file === 0) round.offset = Number.MAX_SAFE_INTEGER;
      const encoding = encodingOf(options);
      if (start === 0 && (encoding === "utf8" || encoding === "utf-8")) return round.given.input;
      const bytes = Buffer.from(round.given.input).subarray(start);
      return encoding ? bytes.toString(encoding) : bytes;
    },
    readSync(
      descriptor: unknown,
      buffer: Uint8Array,
      at = 0,
      length = buffer.length - at,
      position: unknown = null,
    ): number {
      if (descriptor !== 0 || typeof at !== "number" || position !== null) round.giveUp("this form of fs.readSync");
      const chunk = round.bytes.subarray(round.offset, round.offset + length);
      buffer.set(chunk, at);
      round.offset += chunk.length;
      return chunk.length;
    },
    writeSync(
      descriptor: unknown,
      data: string | Uint8Array,
      at?: number,
      length?: number,
      position?: unknown,
    ): number {
      if (typeof data === "string" ? at != null : position != null || typeof at === "object")
        round.giveUp("this form of fs.writeSync");
      if (typeof data === "string" || at === undefined) return write(descriptor, data);
      return write(descriptor, data.subarray(at, length === undefined ? undefined : at + length));
    },
    writeFileSync(file: unknown, data: unknown, options: Encoding): void {
      const reopens = file === "/dev/stdout";
      if (reopens && round.output) round.sealed = true;
      write(reopens ? 1 : file, data, options);
      round.sealed ||= reopens;
    },
    existsSync: (file: unknown): boolean =>
      isInput(file) || (/^(\.\/)?[\w-]+\.\w+$/.test(String(file)) ? false : refuse(file)),
    createReadStream: (file: unknown, options: Encoding): Readable =>
      isInput(file) ? inputStream(round, { offset: 0 }, encodingOf(options)) : refuse(file),
  };
}
