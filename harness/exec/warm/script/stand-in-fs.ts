// The usual forms of the usual calls. Any other form gives the round up, so Node's own checks need no copy here.

import fs from "node:fs";
import { types } from "node:util";
import { guardFor } from "./guard.js";
import type { Round } from "./round.js";
import { openInput } from "./stand-in-input.js";

const GUARD = guardFor("fs", fs);

const isAbsent = (value: unknown): value is null | undefined => value === undefined || value === null;
const isUpTo = (value: unknown, most: number): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;

/** The encoding in options that say nothing else, but perhaps the call's usual flag. */
function encodingOf(round: Round, options: unknown, usualFlag?: string): BufferEncoding | undefined {
  let encoding = options;
  if (typeof options === "object" && options !== null) {
    const given = options as Record<string, unknown>;
    for (const key in given)
      if (key !== "encoding" && !(key === "flag" && given.flag === usualFlag)) round.giveUp(`the fs option ${key}`);
    encoding = given.encoding;
  }
  if (isAbsent(encoding)) return undefined;
  return typeof encoding === "string" && Buffer.isEncoding(encoding) ? encoding : round.giveUp("this encoding");
}

/** The part of `buffer` that a call names by the arguments after it. */
function partOf(round: Round, call: string, buffer: unknown, rest: unknown[]): Uint8Array {
  if (types.isUint8Array(buffer) && isAbsent(rest[2])) {
    if (rest.length === 0) return buffer;
    const [at, length] = rest;
    if (isUpTo(at, buffer.length) && isUpTo(length, buffer.length - at)) return buffer.subarray(at, at + length);
  }
  return round.giveUp(`this form of fs.${call}`);
}

export function standInFs(round: Round): object {
  const refuse = (file: unknown): never =>
    round.giveUp(typeof file === "string" || typeof file === "number" ? `the file ${file}` : "this name for a file");
  const isInput = (file: unknown): file is string =>
    typeof file === "string" &&
    (/^(\.?\/)?dev\/stdin$/.test(file) || file.replace(/^\.\//, "") === round.script.inputFile);
  const checkStdin = (file: unknown): void => {
    if (file !== 0) refuse(file);
    if (round.isReading) round.giveUp("descriptor 0 together with a stream");
  };
  const write = (target: unknown, data: string | Uint8Array): number => {
    if (target === 1) round.write(data);
    else if (target === 2) round.writeToStderr();
    else refuse(target);
    return Buffer.byteLength(data);
  };
  return {
    __proto__: GUARD,
    readFileSync(file: unknown, options: unknown): string | Buffer {
      const encoding = encodingOf(round, options, "r");
      const { input } = round.given;
      // Opening /dev/stdin starts from the beginning, and leaves descriptor 0 where it was.
      let start = 0;
      if (!isInput(file)) {
        checkStdin(file);
        start = round.offset;
        round.offset = Buffer.byteLength(input);
      }
      if (start === 0 && (encoding === "utf8" || encoding === "utf-8")) return input;
      const bytes = Buffer.from(input).subarray(start);
      return encoding ? bytes.toString(encoding) : bytes;
    },
    readSync(descriptor: unknown, buffer: unknown, ...rest: unknown[]): number {
      checkStdin(descriptor);
      const part = partOf(round, "readSync", buffer, rest);
      const count = round.bytes.copy(part, 0, round.offset);
      round.offset += count;
      return count;
    },
    writeSync(descriptor: unknown, data: unknown, ...rest: unknown[]): number {
      const isText = typeof data === "string" && isAbsent(rest[0]) && (rest[1] ?? "utf8") === "utf8";
      return write(descriptor, isText ? data : partOf(round, "writeSync", data, rest));
    },
    writeFileSync(file: unknown, data: unknown, options: unknown): void {
      const encoding = encodingOf(round, options, "w");
      const bytes = typeof data === "string" && encoding ? Buffer.from(data, encoding) : data;
      const reopens = file === "/dev/stdout";
      if (reopens && round.hasOutput) round.sealed = true;
      write(reopens ? 1 : file, typeof bytes === "string" ? bytes : partOf(round, "writeFileSync", bytes, []));
      round.sealed ||= reopens;
    },
    existsSync(file: unknown): boolean {
      if (isInput(file)) return true;
      const isMissing = typeof file === "string" && /^(\.\/)?[\w-]+\.\w+$/.test(file);
      return isMissing ? false : refuse(file);
    },
    createReadStream: (file: unknown, options: unknown): fs.ReadStream =>
      isInput(file) ? openInput(round, file, encodingOf(round, options)) : refuse(file),
  };
}
