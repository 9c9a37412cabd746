import { onAbort } from "../support/abort.js";
import { emptyCapture, keep, transcriptText } from "./capture.js";
import { HAS_SHELL, PortableProcess } from "./portable-process.js";
import type { Dialogue, Launch, LimitName, Runner } from "./types.js";

/** Runs programs with execa alone, where the launcher cannot be had. */
export function portableRunner(fallbackReason: string): Runner {
  const all: LimitName[] = ["cpu", "wall", "memory", "stack", "output"];
  return {
    name: "portable",
    fallbackReason,
    landlockVersion: 0,
    enforced: HAS_SHELL ? all : ["wall", "output"],
    enforcedInNode: all,
    openSupervisor: () => ({
      run: (launch, output, signal) => {
        const running = new PortableProcess(launch, output);
        return cancellable([running], running.ended, signal);
      },
      converse,
      close: async () => {},
    }),
    startResident(launch, output, signal) {
      const running = new PortableProcess(launch, output, true);
      return { channel: running.channel, ended: cancellable([running], running.ended, signal).catch(() => undefined) };
    },
  };
}

async function cancellable<T>(running: PortableProcess[], done: Promise<T>, signal?: AbortSignal): Promise<T> {
  const stopListening = onAbort(signal, () => {
    for (const child of running) child.stop("cancelled");
  });
  return done.finally(stopListening);
}

async function converse(first: Launch, second: Launch, signal?: AbortSignal): Promise<Dialogue> {
  const running = [new PortableProcess(first), new PortableProcess(second)];
  for (const [side, child] of running.entries()) child.partner = running[1 - side];
  const transcript = emptyCapture();
  let endedFirst: 0 | 1 | undefined;
  const relay = async (side: 0 | 1): Promise<Dialogue["sides"][0]> => {
    const [speaker, listener] = [running[side]!, running[1 - side]!];
    speaker.stdout.on("data", (piece: Buffer) => {
      keep(transcript, Buffer.concat([Buffer.from(side ? "\0<" : "\0>"), piece]));
      if (listener.stdin.writable) listener.stdin.write(piece);
    });
    const measured = await speaker.ended;
    endedFirst ??= side;
    const { ending } = measured;
    if (ending.kind === "exited" && (side ? second : first).rejects.includes(ending.status)) listener.stop("rejected");
    // Only now, so that which side ended first is not a race.
    listener.stdin.end();
    return measured;
  };
  const sides = await cancellable(running, Promise.all([relay(0), relay(1)]), signal);
  return { sides, endedFirst: endedFirst!, transcript: transcriptText(transcript) };
}
