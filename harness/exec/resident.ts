import { frame } from "./channel.js";
import type { Measurement, ResidentProcess } from "./types.js";

export const WEEK_MS = 604_800_000;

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
  ask<Reply>(request: unknown): Promise<Reply | undefined> {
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
          finish(JSON.parse(Buffer.concat(pieces).toString("utf8", 4)));
        } catch {
          finish();
        }
      };
      if (channel.destroyed) finish();
      else channel.on("data", onData).on("close", onClose).write(frame(request));
    });
  }

  stop(): Promise<Measurement | undefined> {
    this.stopping.abort();
    return this.process.ended;
  }
}
