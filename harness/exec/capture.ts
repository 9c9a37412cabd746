import { formatBytes } from "../support/units.js";

const KEPT_BYTES = 16384;

/** The start and the end of a stream of any length. */
export interface Captured {
  bytes: number;
  head: Buffer;
  tail: Buffer;
}

export function emptyCapture(): Captured {
  return { bytes: 0, head: Buffer.alloc(0), tail: Buffer.alloc(0) };
}

export function keep(captured: Captured, piece: Buffer): void {
  const room = KEPT_BYTES - captured.head.length;
  captured.bytes += piece.length;
  if (room > 0) captured.head = Buffer.concat([captured.head, piece.subarray(0, room)]);
  captured.tail = Buffer.concat([captured.tail, piece.subarray(room)]).subarray(-KEPT_BYTES);
}

export function capturedText({ bytes, head, tail }: Captured): string {
  const lost = bytes - head.length - tail.length;
  return lost > 0 ? `${head}\n… ${formatBytes(lost)} left out …\n${tail}` : Buffer.concat([head, tail]).toString();
}

/** A dialogue is captured as pieces, each led by a NUL and the mark of its speaker. */
export function transcriptText({ bytes, head, tail }: Captured): string {
  const render = (piece: Buffer): string[] => {
    const turns: { mark: string; text: string }[] = [];
    const [, ...parts] = piece.toString().split(/\0(?=[<>])/);
    for (const part of parts) {
      if (turns.at(-1)?.mark !== part[0]) turns.push({ mark: part[0]!, text: "" });
      turns.at(-1)!.text += part.slice(1);
    }
    return turns.map(({ mark, text }) => `${mark} ${text.replace(/\n$/, "").replaceAll("\n", `\n${mark} `)}\n`);
  };
  const whole = bytes === head.length + tail.length;
  return (whole ? render(Buffer.concat([head, tail])) : [...render(head), "…\n", ...render(tail)]).join("");
}
