import fs from "node:fs";
import { lend } from "./lent.js";
import type { Round } from "./round.js";

const READ_DELAY_MS = 0.01;
/** Any number would do for a file that the program opens. */
const OTHER_DESCRIPTOR = 17;

type Done = (error: null, ...results: unknown[]) => void;
type Cursor = { offset: number };

const ReadStream = fs.ReadStream as unknown as new (path: string | null, options: object) => fs.ReadStream;

/** Node's own stream for a file, over the round's input. */
function streamOver(round: Round, cursor: Cursor, path: string | null, options: object): fs.ReadStream {
  round.usesTicks = true;
  const later = (run: () => void): void => round.schedule({ kind: "read", delayMs: READ_DELAY_MS, run });
  const calls = {
    open: (_path: unknown, _flags: unknown, _mode: unknown, done: Done): void =>
      later(() => done(null, OTHER_DESCRIPTOR)),
    read: (_descriptor: unknown, buffer: Buffer, at: number, length: number, position: unknown, done: Done): void => {
      if (position !== undefined) round.giveUp("a stream with a position");
      later(() => {
        const count = round.bytes.copy(buffer, at, cursor.offset, cursor.offset + length);
        cursor.offset += count;
        done(null, count, buffer);
      });
    },
    close: (descriptor: unknown, done: Done): void =>
      descriptor === 0 ? round.giveUp("a closed stdin") : later(() => done(null)),
  };
  const stream = new (lend("fs.ReadStream", ReadStream))(path, { ...options, fs: calls });
  // Node would allocate 64 KiB for each read.
  stream._read = (size: number): void =>
    ReadStream.prototype._read.call(stream, Math.min(size, round.bytes.length - cursor.offset || 1));
  return stream;
}

/** It shares the offset of descriptor 0 and, like Node's, does not close at the end. */
export const standInStdin = (round: Round): fs.ReadStream =>
  streamOver(round, round, null, { fd: 0, autoClose: false });

export const openInput = (round: Round, path: string, encoding: BufferEncoding | undefined): fs.ReadStream =>
  streamOver(round, { offset: 0 }, path, { encoding });
