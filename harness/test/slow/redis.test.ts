import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { Queue } from "bullmq";
import { execa } from "execa";
import { Redis } from "ioredis";
import { describe, expect, test } from "vitest";
import { PREFIX, QUEUE } from "../../grade/remote/wire.js";
import {
  CLI,
  casesOf,
  eventually,
  folderWith,
  lacks,
  read,
  SUM,
  tsjudge,
  tsjudgeJson,
  within,
  write,
} from "../helpers.js";

const PROBLEM = within("problems/sum", {
  ...casesOf({ "samples/1": 1, "tests/a": 2 }),
  "problem.json": '{"timeLimit": "20s"}',
});
const slow = (ms) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms}); ${SUM}`;
const CLASS = { "class/a.js": slow(400), "class/b.js": `${slow(400)};`, "class/c.js": "console.log(1)" };
const SCORES = [
  { id: "a", score: 100 },
  { id: "b", score: 100 },
  { id: "c", score: 50 },
];

async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const sayOf = (child) => {
  const heard = { text: "" };
  child.stdout.on("data", (piece) => Object.assign(heard, { text: heard.text + piece }));
  return heard;
};

/** Gives `work` a Redis of its own, and ends every process that it started. */
async function withRedis(work, { flags = (port) => ["--port", port], files = CLASS, lock = "30s" } = {}) {
  const port = String(await freePort());
  const url = `redis://127.0.0.1:${port}`;
  const cwd = folderWith({ ...PROBLEM, ...files });
  const children = [];
  const started = async (child, ready) => {
    children.push(child);
    const heard = sayOf(child);
    await eventually(() => ready.test(heard.text));
    return { child, heard };
  };
  const startRedis = () =>
    started(
      execa("redis-server", ["--bind", "127.0.0.1", "--save", "", ...flags(port)], { cwd, reject: false }),
      /ready to accept/i,
    );
  // Each has a cache of its own, as on another machine, but starts with the launcher built.
  const env = () => {
    const cache = folderWith();
    if (fs.existsSync(`${process.env.TSJUDGE_CACHE}/launcher`))
      fs.cpSync(`${process.env.TSJUDGE_CACHE}/launcher`, `${cache}/launcher`, { recursive: true });
    return { TSJUDGE_CACHE: cache, TMPDIR: folderWith() };
  };
  const startWorker = (name = "w", args = ["--redis", url], more = {}) =>
    started(
      tsjudge(folderWith(), ["worker", "-j", "1", "--lock", lock, "--name", name, ...args], {
        env: { ...env(), ...more },
      }),
      /is ready/,
    );
  const graderEnv = env();
  const gradeArgs = (source = "class") => ["grade", source, "-p", "sum", "--out", `out-${source}`, "--redis", url];
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null }).on("error", () => {});
  const active = () => eventually(async () => (await redis.lrange(`${PREFIX}:${QUEUE}:active`, 0, -1))[0]);
  try {
    const server = await startRedis();
    await work({
      cwd,
      url,
      port,
      redis,
      server,
      startRedis,
      startWorker,
      active,
      gradeArgs,
      graderEnv,
      grade: (source) => tsjudgeJson(cwd, gradeArgs(source), { env: graderEnv }),
    });
  } finally {
    redis.disconnect();
    for (const child of children) child.kill("SIGKILL");
    await Promise.all(children);
  }
}

describe.skipIf(lacks("redis-server")).concurrent("grading through Redis", () => {
  test("gives the files of a local run, asks only for what changed, and leaves nothing behind", () => {
    const checker =
      'import { checker } from "tsjudge"; import { same } from "../../lib"; export default checker(({ output, answer }) => same(output.int(), answer.int()));';
    const large = {
      "problems/sum/tests/large.in": `400000\n${"1 ".repeat(400_000)}`,
      "problems/sum/tests/large.ans": "400000",
    };
    const files = {
      ...large,
      "problems/sum/checker.ts": checker,
      "lib.ts": "export const same = (a, b) => a === b;",
      "class/a.js": SUM,
      "class/b.js": "null.x",
      "class/c.js": "(",
      "more/d.js": "console.log(2)",
    };
    return withRedis(
      async ({ cwd, redis, startWorker, grade }) => {
        const worker = await startWorker();
        const [remote, other] = await Promise.all([
          grade(),
          grade("more"),
          tsjudge(cwd, ["grade", "class", "-p", "sum", "--out", "local"]),
        ]);
        expect(remote.submissions[0].problems[0]).toMatchObject({
          score: 100,
          worker: "w",
          toolchain: `Node ${process.version}`,
        });
        expect(other.submissions).toMatchObject([{ id: "d", verdict: "WA" }]);
        const untimed = (...parts) => read(cwd, ...parts).replace(/"times":\[.*?\]/g, "");
        for (const name of ["grades.csv", "feedback/a.txt", "feedback/b.txt", "feedback/c.txt", "report.html"])
          expect(untimed("out-class", name)).toBe(untimed("local", name));

        write(cwd, { "problems/sum/tests/a.ans": "3" });
        const again = await grade();
        expect([again.changes.map(({ id }) => id), again.programs.reused]).toEqual([["a"], 1]);
        // An idle worker keeps two keys of BullMQ's own, and takes them along when it goes.
        expect((await redis.keys("*")).filter((key) => !/:(stalled-check|meta)$/.test(key))).toEqual([]);
        worker.child.kill("SIGTERM");
        await worker.child;
        expect(await redis.keys("*")).toEqual([]);
        expect(worker.heard.text.match(/^\d+\./gm)).toHaveLength(6);
      },
      { files },
    );
  });

  test("survives a worker killed in mid-job", () =>
    withRedis(
      async ({ startWorker, active, grade }) => {
        const doomed = await startWorker("doomed");
        const grading = grade();
        await active();
        doomed.child.kill("SIGKILL");
        await startWorker();
        expect((await grading).submissions).toMatchObject(SCORES);
      },
      { lock: "3s" },
    ));

  test("survives the grader being killed and started again", () =>
    withRedis(async ({ cwd, startWorker, active, grade, gradeArgs, graderEnv, redis }) => {
      await startWorker();
      const first = tsjudge(cwd, gradeArgs(), { env: graderEnv });
      await active();
      first.kill("SIGKILL");
      await first;
      expect((await grade()).submissions).toMatchObject(SCORES);
      expect(await redis.keys("*grading*")).toEqual([]);
    }));

  test("survives Redis restarting empty", () =>
    withRedis(async ({ server, startRedis, startWorker, active, grade }) => {
      await startWorker();
      const grading = grade();
      await active();
      server.child.kill("SIGKILL");
      await server.child;
      await startRedis();
      expect(await grading).toMatchObject({
        exitCode: 0,
        submissions: SCORES,
        said: expect.stringContaining("not answering"),
      });
    }));

  test("counts a job that is delivered twice once", () =>
    withRedis(
      async ({ startWorker, active, grade }) => {
        const frozen = await startWorker("frozen");
        const grading = grade();
        await active();
        frozen.child.kill("SIGSTOP");
        const other = await startWorker();
        await eventually(() => /^2\./m.test(other.heard.text));
        frozen.child.kill("SIGCONT");
        expect((await grading).submissions).toMatchObject(SCORES);
      },
      { lock: "3s", files: { ...CLASS, "class/c.js": `${slow(900).replace(SUM, "")} console.log(1)` } },
    ));

  test("ends a job that keeps killing workers as JE", () =>
    withRedis(
      async ({ startWorker, redis, grade }) => {
        const lockOf = async () => (await Promise.all((await redis.keys("*:lock")).map((key) => redis.get(key))))[0];
        let worker = await startWorker();
        const grading = grade();
        for (let kills = 0, token = ""; kills < 3; kills++) {
          token = await eventually(async () => ((lock) => lock !== token && lock)(await lockOf()));
          worker.child.kill("SIGKILL");
          worker = await startWorker();
        }
        expect(await grading).toMatchObject({
          exitCode: 3,
          submissions: [{ verdict: "JE", score: null, problems: [{ message: expect.stringContaining("died") }] }],
        });
      },
      { lock: "2s", files: { "class/a.js": slow(30_000) } },
    ));

  test("SIGTERM finishes the work in hand, and a job of another version is refused", () =>
    withRedis(
      async ({ startWorker, active, grade, redis }) => {
        const worker = await startWorker();
        const queue = new Queue(QUEUE, { connection: redis, prefix: PREFIX });
        await queue.add("judge", { compatibility: "0.0.1/0" });
        expect((await eventually(async () => (await queue.getFailed())[0])).failedReason).toContain(
          "refuses a job of version 0.0.1/0",
        );
        const grading = grade();
        await active();
        worker.child.kill("SIGTERM");
        expect([(await worker.child).exitCode, (await grading).submissions[0].score]).toEqual([0, 100]);
      },
      { files: { "class/a.js": slow(400) } },
    ));

  test("says at once that there is no worker, no Redis, or one that evicts", () =>
    withRedis(async ({ cwd, url, redis, grade }) => {
      expect(await grade()).toMatchObject({ exitCode: 2, error: expect.stringContaining("No worker is connected") });
      expect((await tsjudge(cwd, ["worker", "--redis", `redis://127.0.0.1:${await freePort()}`])).stderr).toContain(
        "Cannot reach Redis",
      );
      expect((await tsjudge(cwd, ["worker", "--redis", url, "--no-sandbox"])).stderr).toContain("only in the sandbox");
      await redis.config("SET", "maxmemory-policy", "allkeys-lru");
      expect((await grade()).error).toContain("noeviction");
    }));

  test.skipIf(lacks("openssl"))("takes TLS and a password, and never prints it", async () => {
    const keys = folderWith();
    await execa(
      "openssl",
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(
        " ",
      ),
      { cwd: keys },
    );
    const flags = (port) => [
      "--port",
      "0",
      "--tls-port",
      port,
      "--tls-cert-file",
      `${keys}/cert`,
      "--tls-key-file",
      `${keys}/key`,
      "--tls-auth-clients",
      "no",
      "--requirepass",
      "hunter2",
    ];
    await withRedis(
      async ({ cwd, port, startWorker }) => {
        const env = { NODE_EXTRA_CA_CERTS: `${keys}/cert` };
        const urlWith = (password) => `rediss://:${password}@127.0.0.1:${port}`;
        const worker = await startWorker("w", [], { ...env, TSJUDGE_REDIS_URL: urlWith("hunter2") });
        const grade = (...args) => tsjudge(cwd, ["grade", "class", "-p", "sum", ...args], { env, all: true });
        const [right, wrong, misplaced] = await Promise.all([
          grade("--redis", urlWith("hunter2")),
          grade("--redis", urlWith("hunter3")),
          grade(urlWith("hunter2")),
        ]);
        expect([right.exitCode, wrong.exitCode, misplaced.exitCode, wrong.stderr]).toEqual([
          0,
          2,
          2,
          expect.stringContaining("Check the password"),
        ]);
        expect(
          [right.all, wrong.all, misplaced.all, worker.heard.text, read(cwd, "results/results.json")].join(),
        ).not.toContain("hunter");
      },
      { flags, files: { "class/a.js": SUM } },
    );
  });

  test("takes a password from its variable, and names a right or a database that is missing", () =>
    withRedis(async ({ cwd, port, redis, startWorker }) => {
      const urlOf = (user, database = "") => `redis://${user}@127.0.0.1:${port}/${database}`;
      const env = { TSJUDGE_REDIS_PASSWORD: "p@%ss" };
      const refusalOf = async (user, rules, database) => {
        await redis.acl("SETUSER", user, "on", ">p@%ss", ...rules.split(" "));
        const { exitCode, stderr } = await tsjudge(cwd, ["worker", "--redis", urlOf(user, database)], { env });
        return `${exitCode} ${stderr}`;
      };
      expect(await refusalOf("a", "~* &* +@all", 99)).toMatch(/^2 .*has no database 99/);
      expect(await refusalOf("b", "~* resetchannels +@all")).toMatch(/^2 .*the rule &tsjudge-workers:\*$/);
      expect(await refusalOf("c", "~* &* +@all -@dangerous")).toMatch(/^2 .*the rule \+info$/);
      expect(await refusalOf("d", "~x &* +@all")).toMatch(/^2 .*the rule ~\{tsjudge\}:\*$/);
      expect(await refusalOf("e", "~* &* +@all -bzpopmin")).toMatch(/^2 .*the rule \+bzpopmin$/);
      await startWorker("w", ["--redis", urlOf("a")], env);
    }));

  test("names the host when it starts TLS", async () => {
    const server = net.createServer();
    await once(server.listen(0, "localhost"), "listening");
    const worker = tsjudge(folderWith(), ["worker", "--redis", `rediss://localhost:${server.address().port}`]);
    const [socket] = await once(server, "connection");
    const [hello] = await once(socket, "data");
    socket.destroy();
    server.close();
    expect([hello.includes("localhost"), (await worker).exitCode]).toEqual([true, 2]);
  });
});

test("without the queue's packages, --redis says what to install", async () => {
  const cwd = folderWith({ ...PROBLEM, ...CLASS, "dist/package.json": '{"type": "module"}' });
  fs.cpSync(path.dirname(CLI), path.join(cwd, "dist"), { recursive: true });
  const { stderr } = await execa(
    process.execPath,
    ["dist/cli.cjs", "grade", "class", "-p", "sum", "--redis", "redis://127.0.0.1:1"],
    { cwd, reject: false, env: { NODE_PATH: "" } },
  );
  expect(stderr).toContain("npm install bullmq@6 ioredis@6");
});
