import { createRequire } from "node:module";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type * as BullMq from "bullmq";
import type { Redis } from "ioredis";
import { errorCode, errorMessage, InputError } from "../../support/errors.js";
import { PREFIX, QUEUE } from "./wire.js";

const CONNECT_WITHIN_MS = 4000;

export interface RedisConnection {
  bullmq: typeof BullMq;
  redis: Redis;
  /** Host and port only: the URL may hold a password. */
  address: string;
  database: number;
}

/** The queue's packages are optional, and are looked for beside tsjudge and then in the user's project. */
function loadPackage<T>(name: string, cwd: string): T {
  for (const from of [import.meta.url, path.join(cwd, "package.json")]) {
    try {
      return createRequire(from)(name) as T;
    } catch (error) {
      if (errorCode(error) !== "MODULE_NOT_FOUND") throw error;
    }
  }
  throw new InputError(
    '--redis needs two packages that are not installed. Run "npm install bullmq@6 ioredis@6", with -g if tsjudge is installed globally.',
  );
}

/** An empty `url` stands for the TSJUDGE_REDIS_URL variable. Once connected, it reconnects for as long as it is open. */
export async function connect(url: string, cwd: string): Promise<RedisConnection> {
  const given = url || process.env.TSJUDGE_REDIS_URL || "";
  const parsed = URL.canParse(given) ? new URL(given) : undefined;
  if (!parsed?.hostname || !/^rediss?:$/.test(parsed.protocol)) {
    throw new InputError(
      "--redis needs a URL such as redis://host:6379, or rediss:// for TLS, as its value or in TSJUDGE_REDIS_URL. Percent-encode any @, / or # in a password.",
    );
  }
  const address = `${parsed.hostname}:${parsed.port || 6379}`;
  const bullmq = loadPackage<typeof BullMq>("bullmq", cwd);
  const { Redis: Client } = loadPackage<typeof import("ioredis")>("ioredis", cwd);
  let connected = false;
  const redis = new Client(given, {
    ...(!parsed.password && process.env.TSJUDGE_REDIS_PASSWORD && { password: process.env.TSJUDGE_REDIS_PASSWORD }),
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (attempt: number) => (connected ? Math.min(100 * attempt, 2000) : null),
  });
  let cause: unknown;
  redis.on("error", (error) => {
    cause ??= error;
  });
  try {
    const answering = redis.connect().then(() => redis.info("memory"));
    const memory = await within(CONNECT_WITHIN_MS, answering);
    const policy = /maxmemory_policy:(\S+)/.exec(memory)?.[1] ?? "noeviction";
    if (policy !== "noeviction")
      throw new InputError(
        `Redis at ${address} evicts keys (${policy}), and would lose jobs. Set its maxmemory-policy to noeviction.`,
      );
  } catch (error) {
    redis.disconnect();
    if (error instanceof InputError) throw error;
    const said = errorMessage(cause ?? error) || errorCode(cause) || "no answer";
    const remedy = /NOAUTH|WRONGPASS/.test(said)
      ? "Check the password"
      : /certificate/i.test(said)
        ? "Name its authority's certificate in NODE_EXTRA_CA_CERTS"
        : "Check the URL, and that it is running";
    throw new InputError(`Cannot reach Redis at ${address} (${said}). ${remedy}.`);
  }
  connected = true;
  return { bullmq, redis, address, database: Number(parsed.pathname.slice(1)) || 0 };
}

/** Rejects if `work` takes longer than this. A command to a Redis that is down would otherwise wait for ever. */
export function within<T>(ms: number, work: Promise<T>): Promise<T> {
  const done = new AbortController();
  const late = sleep(ms, undefined, { signal: done.signal }).then(() => Promise.reject(new Error("no answer")));
  return Promise.race([work, late]).finally(() => done.abort());
}

const REMOVE_IF_IDLE = `
  for _, part in ipairs({"wait", "active", "prioritized", "delayed", "failed"}) do
    if redis.call("exists", KEYS[1] .. part) == 1 then return 0 end
  end
  for _, part in ipairs({"meta", "id", "pc", "events", "marker", "stalled", "stalled-check", "completed"}) do
    redis.call("del", KEYS[1] .. part)
  end`;

/** Deletes the queue's own keys, but only if it holds no job at all. */
export async function removeQueueIfIdle(redis: Redis): Promise<void> {
  await redis.eval(REMOVE_IF_IDLE, 1, `${PREFIX}:${QUEUE}:`);
}
