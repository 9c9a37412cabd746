// A header in the cache. Each is made in a new folder, which nothing uses until a record names it.

import fs from "node:fs";
import path from "node:path";
import type { Executor } from "../../exec/executor.js";
import type { Cache } from "../../support/cache.js";
import { hashFile, listFolder, removeTree, stampOf, statOf, writeAtomically } from "../../support/files.js";
import { hashValue } from "../../support/hash.js";
import { cacheLimitBytes } from "../../support/prune.js";
import { MIB } from "../../support/text.js";
import { COMPILE_LIMITS, runCompiler } from "../compiler.js";
import { readDependencies } from "../dependencies.js";
import { LOCAL_FOLDERS } from "../headers.js";
import { isLocked, unlessLocked } from "./lock.js";
import type { Recipe } from "./recipe.js";

/** A header takes over 100 MiB, and must crowd out neither the rest of the cache nor a program's output. */
const ROOM_BYTES = 512 * MIB;
const RETRY_AFTER_MS = 3_600_000;

const WRAPPER = "bits/stdc++.h";
const COMPILED = `${WRAPPER}.gch`;

interface Made {
  folder: string;
  /** Of the folder's two files. The stamp spares hashing them while they are untouched. */
  stamp: string;
  hashes: string[];
  /** The system's headers that went into it and their folders, as gcc does not notice when those change. */
  system: string[];
  systemStamp: string;
}

type HeaderRecord = Made | { failedAtMs: number };

const stampOfAll = (files: string[]): string => hashValue(files.map(stampOf));
const filesOf = (folder: string): string[] => [WRAPPER, COMPILED].map((name) => path.join(folder, name));
const lockOf = (cache: Cache, { key }: Recipe): string => cache.path("compilers", `${key}.lock`);

/** The folder to search first, if the cache has a header that is whole and up to date. */
export function findHeader(cache: Cache, { key }: Recipe): string | undefined {
  const made = cache.read<HeaderRecord>("compilers", key);
  if (!made || "failedAtMs" in made || !cache.holds(made.folder)) return undefined;
  if (stampOfAll(made.system) !== made.systemStamp) return undefined;
  const files = filesOf(made.folder);
  if (stampOfAll(files) !== made.stamp && files.some((file, at) => cache.hashOf(file) !== made.hashes[at]))
    return undefined;
  // Pruning goes by these times, and most systems note a read only once a day.
  for (const place of [made.folder, cache.path("compilers", key)]) fs.utimesSync(place, new Date(), new Date());
  return made.folder;
}

/** Whether the header is lacking, there is room for it, and nobody is making it or has lately failed to. */
export function needsMaking(cache: Cache, recipe: Recipe): boolean {
  const record = cache.read<HeaderRecord>("compilers", recipe.key);
  if (record && "failedAtMs" in record && Math.abs(Date.now() - record.failedAtMs) < RETRY_AFTER_MS) return false;
  const { bavail, bsize } = fs.statfsSync(cache.folder);
  if (Math.min(cacheLimitBytes(), bavail * bsize) < ROOM_BYTES) return false;
  return !isLocked(lockOf(cache, recipe)) && !findHeader(cache, recipe);
}

export async function makeHeader(executor: Executor, cache: Cache, recipe: Recipe): Promise<void> {
  if (executor.signal.aborted || !needsMaking(cache, recipe)) return;
  const lock = lockOf(cache, recipe);
  await unlessLocked(lock, async () => {
    await compileAndRecord(executor, cache, recipe);
    if (!fs.existsSync(lock)) undoAfterDeletion(cache, recipe);
  });
}

function removeFolders(cache: Cache, { key }: Recipe): void {
  const prefix = cache.path("compilers", `${key}-`);
  for (const old of listFolder(path.dirname(prefix))) if (old.path.startsWith(prefix)) removeTree(old.path);
}

async function compileAndRecord(executor: Executor, cache: Cache, recipe: Recipe): Promise<void> {
  removeFolders(cache, recipe);
  const folder = cache.newFolder("compilers", recipe.key);
  const made = await compileHeader(executor, recipe, folder).catch(() => undefined);
  if (made) {
    cache.noteWritten(statOf(path.join(folder, COMPILED))?.size ?? 0);
    return cache.write("compilers", recipe.key, made);
  }
  // Being interrupted, or having the folder deleted, says nothing about the next try.
  const mayFailAgain = !executor.signal.aborted && fs.existsSync(folder);
  removeTree(folder);
  if (mayFailAgain) cache.write("compilers", recipe.key, { failedAtMs: Date.now() });
}

/** The cache was deleted meanwhile, and a write since then has brought its folders back. */
function undoAfterDeletion(cache: Cache, recipe: Recipe): void {
  const record = cache.path("compilers", recipe.key);
  if (!fs.existsSync(path.dirname(record))) return;
  removeFolders(cache, recipe);
  fs.rmSync(record, { force: true });
  try {
    for (const folder of [path.dirname(record), cache.folder]) fs.rmdirSync(folder);
  } catch {
    // It is not empty, as another command has begun to use it.
  }
}

async function compileHeader(executor: Executor, { command }: Recipe, folder: string): Promise<Made | undefined> {
  const [source, deps, compiled] = [
    path.join(folder, "source"),
    path.join(folder, "deps"),
    path.join(folder, COMPILED),
  ];
  fs.writeFileSync(source, `#include <${WRAPPER}>\n`);
  // gcc reads this where the compiled one does not fit, and for a second #include.
  writeAtomically(path.join(folder, WRAPPER), `#include_next <${WRAPPER}>\n`);
  const started = Date.now();
  const work = executor.temporary.newFolder("precompile");
  const files = ["-MD", "-MF", deps, "-o", compiled, "-x", "c++-header", source];
  if (await runCompiler(executor, { command: [...command, ...files], work, limits: COMPILE_LIMITS })) return undefined;

  const headers = readDependencies(deps, work).filter((file) => file !== source);
  for (const file of [source, deps]) fs.rmSync(file);
  const system = [...new Set([...headers, ...headers.map((file) => path.dirname(file)), ...LOCAL_FOLDERS])];
  const systemStamp = stampOfAll(system);
  if (system.some((file) => (statOf(file)?.ctimeMs ?? 0) > started)) return undefined;
  await flush(compiled);
  return { folder, stamp: stampOfAll(filesOf(folder)), hashes: filesOf(folder).map(hashFile), system, systemStamp };
}

/** Or a power cut could leave a file with the right stamp and the wrong content. */
async function flush(file: string): Promise<void> {
  const handle = await fs.promises.open(file, "r+");
  await handle.sync().finally(() => handle.close());
}
