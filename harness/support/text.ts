import fs from "node:fs";
import { InputError } from "./errors.js";
import { displayPath, explainFileError, readHead, readInPieces } from "./files.js";

export const MIB = 1024 * 1024;

/** A file below this is dealt with in one read. */
const SMALL_BYTES = 4000;

type Encoding = "utf-8-bom" | "utf-16le" | "utf-16be" | "bytes";

function detectEncoding(head: Buffer): Encoding {
  if (head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf) return "utf-8-bom";
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  // UTF-16 without a mark: ASCII in every other byte.
  if (head[0] !== 0 && head[1] !== 0) return "bytes";
  const start = head.toString("latin1", 0, 16);
  if (/^([\t\n\r -~]\0)+$/.test(start)) return "utf-16le";
  return /^(\0[\t\n\r -~])+$/.test(start) ? "utf-16be" : "bytes";
}

const isClean = (bytes: Buffer): boolean => detectEncoding(bytes) === "bytes" && !bytes.includes(13);

/** Text as people save it (a byte-order mark, UTF-16, CRLF, CR) becomes UTF-8 with LF. Other bytes pass through. */
export function cleanBytes(bytes: Buffer): Buffer {
  const clean = makeCleaner(detectEncoding(bytes));
  return Buffer.concat([clean(bytes), clean()]);
}

/** Returns a function to call with each piece in turn, and with nothing at the end. */
function makeCleaner(encoding: Encoding): (piece?: Buffer) => Buffer {
  const decoder = encoding.startsWith("utf-16") ? new TextDecoder(encoding) : undefined;
  let skip = encoding === "utf-8-bom" ? 3 : 0;
  let held = "";
  return (piece) => {
    const bytes = decoder ? Buffer.from(decoder.decode(piece, { stream: !!piece })) : piece?.subarray(skip);
    skip = 0;
    let text = held + (bytes?.toString("latin1") ?? "");
    // A CR at the edge may be the first half of a CRLF.
    held = piece ? (/\r{1,2}$/.exec(text.slice(-2))?.[0] ?? "") : "";
    text = text.slice(0, text.length - held.length);
    return Buffer.from(text.replace(/\r{1,2}\n|\r/g, "\n"), "latin1");
  };
}

/** Whether `cleanCopy` would change the file. Binary data is left as it is. */
export function needsCleaning(file: string, { finalNewline = false } = {}): boolean {
  let verdict: boolean | undefined;
  let last: number | undefined;
  readInPieces(file, (piece) => {
    if (last === undefined && detectEncoding(piece) !== "bytes") verdict = true;
    else if (last === undefined && piece.subarray(0, 512).includes(0)) verdict = false;
    else if (piece.includes(13)) verdict = true;
    last = piece.at(-1);
    return verdict === undefined;
  });
  return verdict ?? (finalNewline && (last ?? 10) !== 10);
}

/** Copies a file as `cleanBytes` would have it, in constant memory. */
export function cleanCopy(source: string, target: string, options: { finalNewline: boolean }): void {
  const head = readHead(source, SMALL_BYTES);
  if (head.length < SMALL_BYTES && head.at(-1) === 10 && isClean(head)) {
    fs.writeFileSync(target, head);
    return;
  }
  const clean = needsCleaning(source) ? makeCleaner(detectEncoding(head)) : undefined;
  const descriptor = fs.openSync(target, "w");
  let last = 10;
  const write = (piece: Buffer): undefined => {
    fs.writeFileSync(descriptor, piece);
    last = piece.at(-1) ?? last;
  };
  try {
    readInPieces(source, (piece) => write(clean ? clean(piece) : piece));
    if (clean) write(clean());
    if (options.finalNewline && last !== 10 && (clean || !head.subarray(0, 512).includes(0))) write(Buffer.from("\n"));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Reads a text file that a person saved. One past `limitMiB` is refused. */
export function readText(file: string, limitMiB = 256): string {
  try {
    if (fs.statSync(file).size > limitMiB * MIB) {
      throw new InputError(
        `${displayPath(file)}: larger than the ${limitMiB} MiB that such a file may be. Cut it down.`,
      );
    }
    const bytes = fs.readFileSync(file);
    return (isClean(bytes) ? bytes : cleanBytes(bytes)).toString();
  } catch (error) {
    throw explainFileError(error, file);
  }
}

/** The start of a text, cut to whole lines where it can be. */
export interface Excerpt {
  text: string;
  /** The size of the whole. */
  bytes: number;
  truncated: boolean;
}

export function excerptOf(file: string, limit = 2000): Excerpt {
  const bytes = fs.statSync(file).size;
  const text = readHead(file, limit).toString();
  const truncated = bytes > limit;
  return {
    text: truncated && text.includes("\n") ? text.slice(0, text.lastIndexOf("\n") + 1) : text,
    bytes,
    truncated,
  };
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${groupDigits(count)} ${count === 1 ? noun : many}`;
}

/** 1,234,567. `toLocaleString` would load ICU data, which costs more than a whole short command. */
export function groupDigits(value: number | bigint): string {
  return String(value).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ",");
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
