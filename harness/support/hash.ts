import { createHash } from "node:crypto";
import { readInPieces } from "./files.js";

export function hashBytes(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** A short name for any JSON value. */
export function hashValue(value: unknown): string {
  return hashBytes(JSON.stringify(value)).slice(0, 32);
}

export function hashFile(file: string): string {
  const hash = createHash("sha256");
  readInPieces(file, (piece) => void hash.update(piece));
  return hash.digest("hex");
}
