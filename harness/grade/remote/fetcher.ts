import fs from "node:fs";
import path from "node:path";
import type { Redis } from "ioredis";
import type { Cache } from "../../support/cache.js";
import { remember } from "../../support/collections.js";
import { hashFile, siblingName } from "../../support/files.js";
import { isInside } from "../../support/paths.js";
import { type BlobRef, keysOf } from "./wire.js";

/** Gets files from Redis by their hash, once, and keeps them in the cache. */
export class Fetcher {
  readonly #underWay = new Map<string, Promise<string>>();

  constructor(
    readonly redis: Redis,
    readonly cache: Cache,
  ) {}

  /** The path of a verified copy. */
  async fetch(grading: string, ref: BlobRef): Promise<string> {
    if (!/^[0-9a-f]{64}$/.test(ref.hash)) throw new Error("The job names a file by something other than a hash.");
    const file = this.cache.path("blobs", ref.hash);
    if (this.cache.hashOf(file) === ref.hash) return file;
    return remember(this.#underWay, `${grading} ${ref.hash}`, () =>
      this.#download(grading, ref, file).finally(() => this.#underWay.delete(`${grading} ${ref.hash}`)),
    );
  }

  /** Lays files out below a folder, under their names. */
  async layOut(grading: string, files: Record<string, BlobRef>, folder: string): Promise<void> {
    for (const [name, ref] of Object.entries(files)) {
      const target = placeIn(folder, name);
      if (this.cache.hashOf(target) === ref.hash) continue;
      const [source, draft] = [await this.fetch(grading, ref), siblingName(target)];
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.linkSync(source, draft);
      fs.renameSync(draft, target);
    }
  }

  async #download(grading: string, { hash, bytes }: BlobRef, file: string): Promise<string> {
    const draft = siblingName(file);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    try {
      fs.writeFileSync(draft, "");
      for (let number = 0, received = 0; received < bytes; number++) {
        const piece = await this.redis.hgetBuffer(keysOf(grading).blobs, `${hash}:${number}`);
        if (!piece?.length) throw new Error("A file of this job is missing from Redis.");
        fs.appendFileSync(draft, piece);
        received += piece.length;
      }
      if (hashFile(draft) !== hash) throw new Error("A file of this job was damaged on its way: its hash is wrong.");
      fs.renameSync(draft, file);
      this.cache.noteWritten(bytes);
      return file;
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }
}

export function placeIn(folder: string, name: string): string {
  const place = path.resolve(folder, name);
  if (!isInside(folder, place)) throw new Error("The job names a file outside its own folder.");
  return place;
}
