import fs from "node:fs";
import path from "node:path";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { crc32 } from "node:zlib";
import iconv from "iconv-lite";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { sum } from "./collections.js";
import { errorCode, errorMessage, InputError, throwIfMachineFault } from "./errors.js";
import { groupDigits, MIB } from "./text.js";

const ZIP_LIMITS = { mebibytes: 2048, entries: 100_000 };

export interface ZipEntry {
  /** With `/`, in composed Unicode. */
  name: string;
  bytes: number;
  modifiedMs?: number;
  /** Why it must not be extracted, as the rest of a sentence. */
  danger?: string;
  /** Its path leads outside the archive. */
  escapes: boolean;
  extract: (target: string) => Promise<void>;
  read: () => Promise<Buffer>;
}

const FILE_TYPE = 0o170000;
const LINK = 0o120000;
const UTF8_FLAG = 0x800;

/** Names without the UTF-8 flag are UTF-8 all the same from macOS, and CP949 from Korean Windows. */
function decodeName(entry: Entry): string {
  const raw = entry.fileName as unknown as Buffer;
  const declared = yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, raw, entry.extraFields, true);
  if (entry.generalPurposeBitFlag & UTF8_FLAG || entry.extraFields.some(({ id }) => id === 0x7075)) return declared;
  const asUtf8 = raw.toString();
  if (!asUtf8.includes("\ufffd")) return asUtf8;
  const korean = iconv.decode(raw, "cp949");
  return /[가-힣]/.test(korean) && !korean.includes("\ufffd") && raw.some((byte) => byte >= 0xb0) ? korean : declared;
}

const escapes = (name: string): boolean => /^\/|^[a-z]:|(^|\/)\.\.(\/|$)|\0/i.test(name);

function dangerOf(name: string, entry: Entry): string | undefined {
  if (escapes(name)) return "has a path that leads outside the archive";
  if (((entry.externalFileAttributes >>> 16) & FILE_TYPE) === LINK) return "is a link";
  if (name.split("/").some((part) => Buffer.byteLength(part) > 255) || name.length > 1000) return "has too long a name";
  return entry.isEncrypted() ? "is encrypted" : undefined;
}

async function* contentOf(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let checksum = 0;
  // yauzl stops an entry that outgrows its stated size, so the sizes that were checked can be trusted.
  const source = await zip.openReadStreamPromise(entry);
  const pieces = new PassThrough();
  source.on("error", (error) => pieces.destroy(error)).pipe(pieces);
  for await (const piece of pieces) {
    checksum = crc32(piece, checksum);
    yield piece;
  }
  if (checksum !== entry.crc32) throw new Error("its checksum is wrong");
}

async function extractEntry(zip: ZipFile, entry: Entry, target: string): Promise<void> {
  fs.mkdirSync(path.dirname(target), { recursive: true });
  await pipeline(contentOf(zip, entry), fs.createWriteStream(target, { flags: "wx" }));
}

/** Lists a zip's files for `use`, which extracts those that it wants. `label` names the zip in messages. */
export async function withZip<T>(
  file: string,
  label: string,
  mostEntries: number,
  use: (entries: ZipEntry[]) => Promise<T>,
): Promise<T> {
  const refuse =
    (what = "it") =>
    (error: unknown): never => {
      throwIfMachineFault(error, label);
      if (errorCode(error) === "EEXIST") throw new InputError(`${label}: ${what} is in it twice. Make the zip again.`);
      const cause = `${what} cannot be read as part of a zip (${errorMessage(error)})`;
      throw new InputError(`${label}: ${cause}. Download or make the zip again.`);
    };
  const zip = await yauzl.openPromise(file, { autoClose: false, decodeStrings: false }).catch(refuse());
  try {
    if (zip.entryCount > mostEntries)
      throw new InputError(
        `${label}: it has more than ${groupDigits(mostEntries)} entries, which is the limit. Split it.`,
      );
    const listed: Entry[] = await Readable.from(zip.eachEntry()).toArray().catch(refuse());
    const entries = listed.flatMap((entry) => {
      const name = decodeName(entry)
        .replaceAll("\\", "/")
        .normalize()
        .replace(/^(\.\/)+/, "");
      const extract = (target: string): Promise<void> => extractEntry(zip, entry, target).catch(refuse(name));
      const read = (): Promise<Buffer> => buffer(contentOf(zip, entry)).catch(refuse(name));
      const risks = { danger: dangerOf(name, entry), escapes: escapes(name) };
      return name
        ? { name, bytes: entry.uncompressedSize, modifiedMs: entry.getLastModDate().getTime(), ...risks, extract, read }
        : [];
    });
    return await use(entries);
  } finally {
    zip.close();
  }
}

/** Refuses a zip with a dangerous entry, or one that would expand past the limit, before anything is written. */
export function refuseUnsafe(entries: ZipEntry[], label: string, mebibytes: number): void {
  const bad = entries.find((entry) => entry.danger);
  if (bad) throw new InputError(`${label}: the entry "${bad.name}" ${bad.danger}. Make the zip again without it.`);
  if (sum(entries.map(({ bytes }) => bytes)) > mebibytes * MIB) {
    throw new InputError(
      `${label}: it expands to more than ${groupDigits(mebibytes)} MiB, which is the limit. Unpack it yourself and name the folder.`,
    );
  }
}

export function extractZip(file: string, label: string, target: string): Promise<void> {
  return withZip(file, label, ZIP_LIMITS.entries, async (entries) => {
    refuseUnsafe(entries, label, ZIP_LIMITS.mebibytes);
    fs.mkdirSync(target, { recursive: true });
    for (const { name, extract } of entries) if (!name.endsWith("/")) await extract(path.join(target, name));
  });
}
