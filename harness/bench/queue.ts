import { type ChildProcess, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { sum } from "../support/collections.js";
import { groupDigits } from "../support/text.js";
import { formatDuration } from "../support/units.js";
import { classOf } from "./grade.js";
import { CLI, ENV, folderWith, type Row, race, tsjudge } from "./measure.js";

const EMPTY_JOBS = 20_000;

async function emptyJobs(url: string): Promise<{ rate: number; redisMs: number }> {
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  const redisSeconds = async (): Promise<number> =>
    sum((await connection.info("cpu")).match(/(?<=used_cpu_(?:sys|user):)[\d.]+/g)!.map(Number));
  const queue = new Queue("empty", { connection });
  const [before, started] = [await redisSeconds(), performance.now()];
  const worker = new Worker("empty", async () => {}, { connection, concurrency: 50 });
  let done = 0;
  const finished = new Promise((resolve) => worker.on("completed", () => ++done === EMPTY_JOBS && resolve(done)));
  for (let sent = 0; sent < EMPTY_JOBS; sent += 1000) {
    const opts = (n: number): object => ({ priority: sent + n + 1, removeOnComplete: true });
    await queue.addBulk(Array.from({ length: 1000 }, (_, n) => ({ name: "job", data: {}, opts: opts(n) })));
  }
  await finished;
  const result = {
    rate: (1000 * EMPTY_JOBS) / (performance.now() - started),
    redisMs: (1000 * ((await redisSeconds()) - before)) / EMPTY_JOBS,
  };
  await worker.close();
  connection.disconnect();
  return result;
}

export async function benchQueue(): Promise<Row[]> {
  const port = 20_000 + (process.pid % 10_000);
  const url = `redis://127.0.0.1:${port}`;
  const start = (command: string, ...args: string[]): ChildProcess =>
    spawn(command, args, { cwd: folderWith(), env: { ...ENV, TSJUDGE_CACHE: folderWith() }, stdio: "ignore" });
  const children = [start("redis-server", "--bind", "127.0.0.1", "--port", `${port}`, "--save", "")];
  try {
    await sleep(500);
    if (children[0]!.exitCode !== null) throw new Error(`redis-server could not start on port ${port}.`);
    for (const _ of [1, 2]) children.push(start(process.execPath, CLI, "worker", "--redis", url, "-j", "1"));
    await sleep(1500);
    const cwd = classOf(20, 20);
    const grade = (...more: string[]): string => tsjudge(cwd, ["grade", "class", "-p", "p", "--no-cache", ...more]);
    const { ours, theirs, ratio } = race(
      3,
      () => grade("--redis", url),
      () => grade("-j", "2"),
    );
    const { rate, redisMs } = await emptyJobs(url);
    return [
      {
        work: "Two one-job workers against a local `--jobs 2`",
        measured: `${formatDuration(ours)} against ${formatDuration(theirs)}; ${Math.round(100 / ratio)}%`,
        target: "85%",
        met: 1 / ratio >= 0.85,
      },
      {
        work: "The queue's ceiling, with empty jobs",
        measured: `${groupDigits(Math.round(rate))} jobs a second; ${redisMs.toFixed(2)} ms of Redis's CPU each`,
      },
    ];
  } finally {
    for (const child of children.reverse()) child.kill("SIGKILL");
  }
}
