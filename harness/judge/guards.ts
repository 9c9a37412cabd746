import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { toolProgram } from "../exec/command.js";
import type { Run } from "../exec/slot.js";
import type { Session } from "../session/session.js";
import { mapInParallel } from "../support/parallel.js";
import { MIB } from "../support/text.js";

export interface GuardProof {
  guard: string;
  /** The attempt succeeded without the sandbox, and failed within it. */
  holds: boolean;
}

/** Each does no harm where it succeeds: `file` and `port` are the proof's own, and signal 0 only asks. */
const ATTEMPTS: Record<string, string> = {
  "reads only its own files": "fs.readFileSync(file)",
  "writes only in its scratch folder": 'fs.writeFileSync(file + ".new", "")',
  "cannot truncate other files": "fs.openSync(file, fs.constants.O_TRUNC)",
  "cannot change modes or times": "try { fs.chmodSync(file, 0o600); } catch { fs.utimesSync(file, 1, 1); }",
  "has no network": 'await once(net.connect(+port, "127.0.0.1"), "connect")',
  "starts no processes": 'child_process.execFileSync(process.execPath, ["--version"])',
  "signals no other process": "process.kill(+pid, 0)",
  "inspects no other process": 'fs.readFileSync("/proc/" + pid + "/cmdline")',
  "has a bounded scratch folder": 'for (let n = 0; n < 4; n++) fs.writeFileSync("file" + n, Buffer.alloc(900_000))',
  "has bounded threads":
    'process.env.UV_THREADPOOL_SIZE = 200; await fs.promises.stat("."); await new Promise((done) => setTimeout(done, 100))',
};

/** Tries each forbidden thing twice, confined and not, so that a guard is seen to be what stops it. */
export async function proveGuards({ executor }: Session): Promise<GuardProof[]> {
  const file = path.join(executor.temporary.newFolder("guarded"), "secret");
  fs.writeFileSync(file, "");
  const server = net.createServer((socket) => socket.on("error", () => {}).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const args = [file, String((server.address() as net.AddressInfo).port), String(process.pid)];
  const limits = { cpuMs: 10_000, wallMs: 20_000, memoryBytes: 512 * MIB, outputBytes: MIB };
  const attempt = (code: string, role: "trusted" | undefined): Promise<Run> => {
    const script = `const [, file, port, pid] = process.argv, { once } = events; console.log("began"); (async () => { ${code}; process.exit(42); })()`;
    const program = toolProgram([process.execPath, "-e", script]);
    return executor.withSlot((slot) => slot.run({ program, args, limits, role }));
  };
  const succeeded = ({ ending }: Run): boolean => ending.kind === "exited" && ending.status === 42;
  try {
    return await mapInParallel(Object.entries(ATTEMPTS), executor.jobs, async ([guard, code]) => {
      const [free, confined] = [await attempt(code, "trusted"), await attempt(code, undefined)];
      return { guard, holds: succeeded(free) && !succeeded(confined) && confined.outputBytes > 0 };
    });
  } finally {
    server.close();
  }
}
