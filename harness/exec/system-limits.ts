// What Linux says of the limits that the harness itself was started under, which its programs inherit.

import fs from "node:fs";

const readProc = (name: string): string =>
  process.platform === "linux" && fs.existsSync(`/proc/${name}`) ? fs.readFileSync(`/proc/${name}`, "latin1") : "";

let limits: string | undefined;

/** By its name in /proc/self/limits, such as "stack size". Infinite where there is none, or it is not known. */
export function systemLimit(name: string): { soft: number; hard: number } {
  limits ??= readProc("self/limits");
  const [, soft, hard] = new RegExp(`^Max ${name} +(\\S+) +(\\S+)`, "m").exec(limits) ?? [];
  const numberIn = (text = ""): number => (/^\d/.test(text) ? Number(text) : Number.POSITIVE_INFINITY);
  return { soft: numberIn(soft), hard: numberIn(hard) };
}

/** The most that the system lets a stack grow to. */
export function stackCeilingKiB(): number {
  if (process.platform === "linux") return systemLimit("stack size").hard / 1024;
  // What node.exe reserves, and the most that macOS allows.
  return process.platform === "win32" ? 8192 : 65_500;
}

let firstCount: number | undefined;

/** How many processes the kernel has killed for want of memory, since this was first asked. */
export function countOomKills(): number {
  const count = Number(/^oom_kill (\d+)/m.exec(readProc("vmstat"))?.[1] ?? 0);
  firstCount ??= count;
  return count - firstCount;
}
