import fs from "node:fs";
import path from "node:path";
import { sum } from "./collections.js";
import { removeTree } from "./files.js";
import { MIB } from "./text.js";

const SECTIONS = ["builds", "sources", "results", "hashes", "toolchains", "compilers", "archives", "blobs"] as const;
/** The launcher is never pruned. */
export type Section = (typeof SECTIONS)[number] | "launcher";
/** Starts the name of each of the cache's entries. No other is deleted, so the cache may share its folder. */
export const OWN_MARK = "tsjudge-";
const OWN_NAME = new RegExp(`^${OWN_MARK}[0-9a-f]{16}`);
/** Older releases left the mark out. Such a name is taken for the cache's only in its usual folder. */
const OLD_NAME = /^([0-9a-f]{32}){1,2}$|^([0-9a-f]{16}){1,2}-\w{6}$/;
const DEFAULT_LIMIT_MIB = 1024;
const BLOCK_BYTES = 4096;
/** An entry that is newer than this stays, as another command may be about to use it. */
const GRACE_MS = 2000;

export const cacheLimitBytes = (): number => (Number(process.env.TSJUDGE_CACHE_MIB) || DEFAULT_LIMIT_MIB) * MIB;

interface CachedItem {
  path: string;
  bytes: number;
  usedMs: number;
}

function measure(place: string): CachedItem {
  const stats = fs.lstatSync(place, { throwIfNoEntry: false });
  const inner = stats?.isDirectory() ? fs.readdirSync(place).map((name) => measure(path.join(place, name))) : [];
  // Listing a folder changes its access time, so only the access times of files count.
  const usedMs = Math.max(stats?.mtimeMs ?? 0, stats?.isFile() ? stats.atimeMs : 0);
  const bytes = Math.max(BLOCK_BYTES, stats?.size ?? 0) + sum(inner.map((item) => item.bytes));
  return { path: place, bytes, usedMs: inner.reduce((latest, item) => Math.max(latest, item.usedMs), usedMs) };
}

/**
 * Keeps the cache under its limit by deleting what was used longest ago. Measuring it is slow, so that is done only
 * once a tenth of the limit has been written since the last time.
 */
export function pruneCache(folder: string, writtenBytes: number, isShared: boolean): void {
  const limit = cacheLimitBytes();
  const tally = path.join(folder, `${OWN_MARK}written`);
  const isOwn = (name: string): boolean => OWN_NAME.test(name) || (!isShared && OLD_NAME.test(name));
  try {
    const written = writtenBytes + (fs.existsSync(tally) ? Number(fs.readFileSync(tally, "latin1")) : 0);
    const due = !(written < limit / 10);
    fs.writeFileSync(tally, due ? "0" : String(written));
    if (!due) return;
    const sections = SECTIONS.map((name) => path.join(folder, name)).filter((section) => fs.existsSync(section));
    const entries = sections.flatMap((section) =>
      fs
        .readdirSync(section)
        .filter(isOwn)
        .map((name) => measure(path.join(section, name))),
    );
    let total = sum(entries.map(({ bytes }) => bytes));
    for (const entry of entries.sort((a, b) => a.usedMs - b.usedMs)) {
      if (total <= 0.9 * limit || Date.now() - entry.usedMs < GRACE_MS) break;
      removeTree(entry.path);
      total -= entry.bytes;
    }
  } catch {
    // Another command is pruning too. The next one tries again.
  }
}
