import { MIB } from "../support/text.js";
import type { Encoding } from "./channel.js";
import { AS_JSON, frame } from "./channel.js";
import type { Measurement, ResidentProcess, RunLimits } from "./types.js";

export const WEEK_MS = 604_800_000;

export const residentLimits = (memoryBytes: number, outputBytes = MIB): RunLimits => ({
  cpuMs: WEEK_MS,
  wallMs: WEEK_MS,
  memoryBytes,
  outputBytes,
});

/** A process that stays running and answers requests, one at a time. It ends with its executor at the latest. */
export class Resident {
  /** `output` is the file of its stdout. */
  constructor(
    readonly output: string,
    private readonly process: ResidentProcess,
    private readonly stopping: AbortController,
  ) {
    process.channel.on("error", () => {});
  }

  /** The reply, or undefined if the process ends first. */
  ask<Reply>(request: unknown, encoding: Encoding = AS_JSON): Promise<Reply | undefined> {
    return this.exchange(frame(request, encoding), (reply) => encoding.decode(reply) as Reply);
  }

  /** The same in bytes. The request has its length before it, and `read` gets the reply without. */
  exchange<Reply>(request: Buffer, read: (reply: Buffer) => Reply): Promise<Reply | undefined> {
    const { channel } = this.process;
    const pieces: Buffer[] = [];
    let received = 0;
    return new Promise((resolve) => {
      const finish = (reply?: Reply): void => {
        channel.off("data", onData).off("close", onClose);
        resolve(reply);
      };
      const onClose = (): void => finish();
      const onData = (piece: Buffer): void => {
        pieces.push(piece);
        received += piece.length;
        if (received < 4 || received < 4 + Buffer.concat(pieces, 4).readUInt32LE()) return;
        try {
          finish(read(Buffer.concat(pieces).subarray(4)));
        } catch {
          finish();
        }
      };
      if (channel.destroyed) finish();
      else channel.on("data", onData).on("close", onClose).write(request);
    });
  }

  stop(): Promise<Measurement | undefined> {
    this.stopping.abort();
    return this.process.ended;
  }
}

/** A search keeps every core busy already. */
export const ONE_THREAD_FOR_GARBAGE = "--single-threaded-gc";
