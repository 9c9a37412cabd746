import fs from "node:fs";
import { execa } from "execa";

export interface Sample {
  cpuMs: number;
  /** Of the largest process. */
  residentBytes: number;
  pids: number[];
}

const HAS_PROC = fs.existsSync("/proc/thread-self/children");
const MS_PER_TICK = 10;

export const SAMPLE_EVERY_MS = HAS_PROC ? 10 : 100;

/** What a process and its descendants use now. Undefined where the system will not say. */
export async function sampleTree(pid: number): Promise<Sample | undefined> {
  if (process.platform === "win32") return undefined;
  const sample: Sample = { cpuMs: 0, residentBytes: 0, pids: [] };
  if (HAS_PROC) addFromProc(pid, sample);
  else await addFromPs(pid, sample);
  return sample;
}

function addFromProc(pid: number, sample: Sample): void {
  const read = (name: string): string => fs.readFileSync(`/proc/${pid}/${name}`, "latin1");
  try {
    const ticks = read("stat").split(") ").at(-1)!.split(" ").slice(11, 15);
    sample.cpuMs += ticks.reduce((sum, count) => sum + Number(count), 0) * MS_PER_TICK;
    const peakKiB = Number(/VmHWM:\s*(\d+)/.exec(read("status"))?.[1] ?? 0);
    sample.residentBytes = Math.max(sample.residentBytes, peakKiB * 1024);
    sample.pids.push(pid);
    for (const child of read(`task/${pid}/children`).match(/\d+/g) ?? []) addFromProc(Number(child), sample);
  } catch {
    // It ended while being read.
  }
}

async function addFromPs(group: number, sample: Sample): Promise<void> {
  const { stdout } = await execa("ps", ["-A", "-o", "pgid=,rss=,time="], { reject: false });
  for (const line of (stdout ?? "").split("\n")) {
    const [pgid, residentKiB, time = ""] = line.trim().split(/\s+/);
    if (Number(pgid) !== group) continue;
    sample.cpuMs += time.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0) * 1000;
    sample.residentBytes = Math.max(sample.residentBytes, Number(residentKiB) * 1024);
  }
}
