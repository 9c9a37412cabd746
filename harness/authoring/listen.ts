import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { errorCode, errorMessage, InputError } from "../support/errors.js";
import { MIB } from "../support/text.js";
import { type Received, receiveProblem } from "./companion.js";
import { checkedTemplate, rootFor } from "./incoming.js";

/** Those that the extension posts to without being told. CPH's comes last, as an editor often has it. */
const PORTS = [10043, 10045, 10042, 6174, 4244, 1327, 27121];
const BODY_LIMIT_MIB = 16;

export type ListenEvent =
  { type: "listening"; port: number } | { type: "problem"; problem: Received } | { type: "refused"; reason: string };

export interface ListenOptions {
  cwd?: string;
  /** Default: the first free one of the extension's. */
  port?: number;
  /** A file that each new solution starts as. */
  template?: string;
  /** Ends the listening. */
  signal: AbortSignal;
  onEvent?: (event: ListenEvent) => void;
}

/** A page can post to localhost too. Browsers mark its posts with its origin, and let it send JSON only after asking. */
function refusalOf({ method, headers }: http.IncomingMessage): [status: number, reason: string] | undefined {
  if (headers.origin !== undefined && !/^(chrome|moz|safari-web)-extension:\/\//.test(headers.origin))
    return [403, "it came from a web page"];
  if (!/^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(headers.host ?? ""))
    return [403, "it was addressed to another host"];
  if (method !== "POST") return [405, "it was not a POST"];
  if (!/^application\/json\b/i.test(headers["content-type"] ?? "")) return [415, "it was not marked as JSON"];
  return Number(headers["content-length"]) > BODY_LIMIT_MIB * MIB
    ? [413, `it was larger than ${BODY_LIMIT_MIB} MiB`]
    : undefined;
}

async function readBody(request: http.IncomingMessage): Promise<unknown> {
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const piece of request as AsyncIterable<Buffer>) {
    bytes += piece.length;
    if (bytes > BODY_LIMIT_MIB * MIB) throw new InputError(`it was larger than ${BODY_LIMIT_MIB} MiB`);
    pieces.push(piece);
  }
  return JSON.parse(Buffer.concat(pieces).toString());
}

/** Adds the problems that the Competitive Companion browser extension sends, until the signal is aborted. */
export async function listen({ cwd = ".", port, template, signal, onEvent }: ListenOptions): Promise<void> {
  const root = rootFor(path.resolve(cwd));
  const starter = template && checkedTemplate(path.resolve(cwd, template));
  // Posts are taken in turn, or two could choose the same folder.
  let last: Promise<unknown> = Promise.resolve();
  const server = http.createServer({ requestTimeout: 10_000 }, async (request, response) => {
    let refusal = refusalOf(request);
    try {
      // Several problems in one post are a contest.
      for (const posted of refusal ? [] : [await readBody(request)].flat()) {
        const receiving = last.then(() => receiveProblem(root, posted, starter));
        last = receiving.catch(() => {});
        const problem = await receiving;
        onEvent?.({ type: "problem", problem });
      }
    } catch (error) {
      refusal = [400, errorMessage(error)];
    }
    if (refusal) onEvent?.({ type: "refused", reason: refusal[1] });
    response.writeHead(refusal?.[0] ?? 200, { connection: "close" }).end();
  });
  for (const candidate of port === undefined ? PORTS : [port]) {
    try {
      await once(server.listen(candidate, "127.0.0.1"), "listening");
      break;
    } catch (error) {
      if (port === undefined && candidate !== PORTS.at(-1) && errorCode(error) === "EADDRINUSE") continue;
      throw new InputError(
        `Cannot listen on port ${candidate} (${errorMessage(error)}). Choose another with --port, and add it in the extension's options.`,
      );
    }
  }
  onEvent?.({ type: "listening", port: (server.address() as AddressInfo).port });
  if (!signal.aborted) await once(signal, "abort");
  server.close().closeAllConnections();
}
