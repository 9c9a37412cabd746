// The socket between the harness and a resident process. Each message is led by its length in four bytes.

import fs from "node:fs";

/** The socket's descriptor in the resident process. */
export const CHANNEL = 6;

/** How messages are written. */
export interface Encoding {
  encode(message: unknown): Buffer;
  decode(bytes: Buffer): unknown;
}

export const AS_JSON: Encoding = {
  encode: (message) => Buffer.from(JSON.stringify(message)),
  decode: (bytes) => JSON.parse(bytes.toString()),
};

/** It keeps maps, sets and infinities. Only for a process that runs no untrusted code. */
export const AS_VALUES: Encoding = {
  // Loaded here, as it would slow the start of every command.
  encode: (message) => process.getBuiltinModule("node:v8").serialize(message),
  decode: (bytes) => process.getBuiltinModule("node:v8").deserialize(bytes),
};

export function frame(message: unknown, encoding: Encoding): Buffer {
  const body = encoding.encode(message);
  const framed = Buffer.allocUnsafe(4 + body.length);
  body.copy(framed, framed.writeUInt32LE(body.length));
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
export async function serveRequests<Request>(
  answer: (request: Request) => unknown,
  encoding: Encoding = AS_JSON,
): Promise<never> {
  for (;;) {
    const request = encoding.decode(receive(receive(4).readUInt32LE())) as Request;
    fs.writeFileSync(CHANNEL, frame(await answer(request), encoding));
  }
}
