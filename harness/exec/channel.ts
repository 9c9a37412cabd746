// The socket between the harness and a resident process. Each message is JSON, led by its length in four bytes.

import fs from "node:fs";

/** The socket's descriptor in the resident process. */
export const CHANNEL = 6;

export function frame(message: unknown): Buffer {
  const framed = Buffer.from(`    ${JSON.stringify(message)}`);
  framed.writeUInt32LE(framed.length - 4);
  return framed;
}

function receive(length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  for (let filled = 0; filled < length; ) {
    const count = fs.readSync(CHANNEL, bytes, filled, length - filled, null);
    if (count === 0) process.exit(0);
    filled += count;
  }
  return bytes;
}

/** In the resident process: answers each request in turn, and exits when the harness closes the socket. */
export async function serveRequests<Request>(answer: (request: Request) => unknown): Promise<never> {
  for (;;) fs.writeFileSync(CHANNEL, frame(await answer(JSON.parse(receive(receive(4).readUInt32LE()).toString()))));
}
