import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { errorCode, errorMessage, InputError, MachineError, throwIfMachineFault } from "./errors.js";
import { hashFile, readHead, statOf, writeAtomically } from "./files.js";
import { hashBytes, hashValue } from "./hash.js";
import { isInside } from "./paths.js";
import { OWN_MARK, pruneCache, type Section } from "./prune.js";

/** Below this size, hashing a file costs less than looking its hash up. */
const REMEMBER_FROM_BYTES = 64 * 1024;
/** A file changed this recently could change again within the same tick of the file system's clock. */
const SETTLED_AFTER_MS = 2500;

function usualCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const platformDefault = path.join(os.homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return path.join(XDG_CACHE_HOME || (process.platform === "win32" && LOCALAPPDATA) || platformDefault, "tsjudge");
}

export function cacheDeleted(): MachineError {
  return new MachineError("Files of the cache were deleted while they were in use. Run the command again.");
}

/** The one folder of derived files. Every record carries a checksum, so a damaged one reads as absent. */
export class Cache {
  readonly folder: string;
  /** The user chose the folder, and may keep other things in it. */
  readonly #isShared: boolean;
  #writtenBytes = 0;

  constructor(folder: string = process.env.TSJUDGE_CACHE || usualCacheFolder()) {
    this.#isShared = path.resolve(folder) !== usualCacheFolder();
    try {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.accessSync(folder, fs.constants.W_OK);
      this.folder = fs.realpathSync(folder);
    } catch (error) {
      throwIfMachineFault(error, folder);
      throw new InputError(
        `Cannot use ${folder} as the cache (${errorMessage(error)}). Set TSJUDGE_CACHE to a folder you can write to.`,
      );
    }
  }

  /** `name` starts with a hash. */
  path(section: Section, name: string): string {
    return [this.folder, section, OWN_MARK + name].join(path.sep);
  }

  /** Makes sure that a file of the cache holds this content, and returns it. */
  store(file: string, content: string | Buffer, hash = hashBytes(content)): string {
    if (this.hashOf(file) === hash) return file;
    writeAtomically(file, content);
    this.noteWritten(content.length);
    return file;
  }

  /** A file with this text. With a `name`, it is alone in its folder. */
  storeText(text: string, name = ""): string {
    const hash = hashBytes(text);
    return this.store(path.join(this.path("blobs", hash), name), text, hash);
  }

  /** A new, empty folder. No two commands get the same one. */
  newFolder(section: Section, name: string): string {
    fs.mkdirSync(path.join(this.folder, section), { recursive: true });
    return fs.mkdtempSync(this.path(section, `${name}-`));
  }

  /** Whether a path is one of the cache's own. */
  holds(file: string): boolean {
    return (
      isInside(this.folder, file) && path.relative(this.folder, file).split(path.sep)[1]?.startsWith(OWN_MARK) === true
    );
  }

  /** Throws MachineError if one of these is a file of the cache's that is gone. */
  checkKept(files: string[]): void {
    if (files.some((file) => !fs.existsSync(file) && this.holds(file))) throw cacheDeleted();
  }

  read<T>(section: Section, key: string): T | undefined {
    try {
      const text = fs.readFileSync(this.path(section, key), "utf8");
      const body = text.slice(65);
      return text.slice(0, 64) === hashBytes(key + body) ? (JSON.parse(body) as T) : undefined;
    } catch {
      return undefined;
    }
  }

  write(section: Section, key: string, value: unknown): void {
    const body = JSON.stringify(value);
    try {
      writeAtomically(this.path(section, key), `${hashBytes(key + body)}\n${body}`);
      this.noteWritten(body.length);
    } catch (error) {
      // A record only saves time, so a full disk or a folder that was just deleted must not cost a result.
      if (!(error instanceof MachineError) && errorCode((error as Error).cause) !== "ENOENT") throw error;
    }
  }

  noteWritten(bytes: number): void {
    this.#writtenBytes += Math.max(bytes, 4096);
  }

  /** At the end of a command. */
  close(): void {
    if (this.#writtenBytes > 0) pruneCache(this.folder, this.#writtenBytes, this.#isShared);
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
