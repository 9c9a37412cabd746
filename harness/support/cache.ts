import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { errorMessage, InputError } from "./errors.js";
import { hashFile, readHead, statOf, writeAtomically } from "./files.js";
import { hashBytes, hashValue } from "./hash.js";
import { pruneCache } from "./prune.js";

/** Below this size, hashing a file costs less than looking its hash up. */
const REMEMBER_FROM_BYTES = 64 * 1024;
/** A file changed this recently could change again within the same tick of the file system's clock. */
const SETTLED_AFTER_MS = 2500;

function defaultCacheFolder(): string {
  const { TSJUDGE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (TSJUDGE_CACHE) return path.resolve(TSJUDGE_CACHE);
  const platformDefault = path.join(os.homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return path.join(XDG_CACHE_HOME || (process.platform === "win32" && LOCALAPPDATA) || platformDefault, "tsjudge");
}

/** The one folder of derived files. Every record carries a checksum, so a damaged one reads as absent. */
export class Cache {
  readonly folder: string;
  #writtenBytes = 0;

  constructor(folder: string = defaultCacheFolder()) {
    try {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.accessSync(folder, fs.constants.W_OK);
      this.folder = fs.realpathSync(folder);
    } catch (error) {
      throw new InputError(
        `Cannot use ${folder} as the cache (${errorMessage(error)}). Set TSJUDGE_CACHE to a folder you can write to.`,
      );
    }
  }

  path(section: string, name: string): string {
    return [this.folder, section, name].join(path.sep);
  }

  read<T>(section: string, key: string): T | undefined {
    try {
      const text = fs.readFileSync(this.path(section, key), "utf8");
      const body = text.slice(65);
      return text.slice(0, 64) === hashBytes(key + body) ? (JSON.parse(body) as T) : undefined;
    } catch {
      return undefined;
    }
  }

  write(section: string, key: string, value: unknown): void {
    const body = JSON.stringify(value);
    writeAtomically(this.path(section, key), `${hashBytes(key + body)}\n${body}`);
    this.noteWritten(body.length);
  }

  noteWritten(bytes: number): void {
    this.#writtenBytes += Math.max(bytes, 4096);
  }

  /** At the end of a command. */
  close(): void {
    if (this.#writtenBytes > 0) pruneCache(this.folder, this.#writtenBytes);
    this.#writtenBytes = 0;
  }

  /** The hash of a file's content, or null where there is no such file. */
  hashOf(file: string): string | null {
    const stats = statOf(file);
    if (!stats?.isFile()) return null;
    if (stats.size < REMEMBER_FROM_BYTES) return hashBytes(readHead(file, stats.size + 1));
    const key = hashValue([file, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs]);
    const known = this.read<string>("hashes", key);
    if (known) return known;
    const hash = hashFile(file);
    if (Date.now() - stats.ctimeMs > SETTLED_AFTER_MS) this.write("hashes", key, hash);
    return hash;
  }
}
