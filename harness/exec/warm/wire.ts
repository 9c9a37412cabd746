// The messages of the hosts for C, C++ and Python. Numbers are 32 bits, the lowest byte first.
//
// A request is its length, the count of runs, the number of the first and the budget in milliseconds. Each run then has
// the length of its arguments, the length of its input, the arguments, each ended by a NUL, and the input.
//
// A reply is its length and, for each run: its status, or minus the signal that ended it; its flags; its microseconds;
// its count of writes; the length of its output; the length of its stderr; the output; and the end of its stderr.

import { signalName } from "../launcher.js";
import type { Batch, WarmReply, WarmResult } from "./protocol.js";

/** With GIVEN_UP, stderr holds the reason. */
const [TOO_MUCH_OUTPUT, NEAR_MEMORY_LIMIT, GIVEN_UP] = [1, 2, 4];
const RESULT_BYTES = 24;

export function encodeBatch({ inputs, first, budgetMs }: Batch): Buffer {
  const words = inputs.map(({ args }) => (args?.length ? `${args.join("\0")}\0` : ""));
  const mostBytes = inputs.reduce((bytes, { input }, at) => bytes + 8 + 3 * (input.length + words[at]!.length), 16);
  const request = Buffer.allocUnsafe(mostBytes);
  let end = 16;
  for (const [at, { input }] of inputs.entries()) {
    const argumentBytes = words[at] ? request.write(words[at], end + 8) : 0;
    const inputBytes = input ? request.write(input, end + 8 + argumentBytes) : 0;
    request.writeUInt32LE(argumentBytes, end);
    end = request.writeUInt32LE(inputBytes, end + 4) + argumentBytes + inputBytes;
  }
  for (const [at, number] of [end - 4, inputs.length, first, budgetMs].entries()) request.writeUInt32LE(number, 4 * at);
  return request.subarray(0, end);
}

/** `reply` is without its length. */
export function decodeReply(reply: Buffer): WarmReply {
  const results: WarmResult[] = [];
  for (let at = 0; at < reply.length; ) {
    const field = (position: number): number => reply.readInt32LE(at + 4 * position);
    const [status, flags, outputEnd] = [field(0), field(1), at + RESULT_BYTES + field(4)];
    const end = outputEnd + Math.max(0, field(5));
    const output = reply.toString("utf8", at + RESULT_BYTES, outputEnd);
    const result: WarmResult = { output, status, micros: field(2), writes: field(3) };
    if (end > outputEnd) result.thrown = reply.toString("utf8", outputEnd, end);
    if (flags & GIVEN_UP) return { results: [], needsReal: result.thrown };
    if (flags & TOO_MUCH_OUTPUT) result.fault = "output";
    if (flags & NEAR_MEMORY_LIMIT) result.nearMemoryLimit = true;
    if (status < 0) result.signal = signalName(-status);
    results.push(result);
    at = Math.max(end, at + RESULT_BYTES);
  }
  return { results };
}
