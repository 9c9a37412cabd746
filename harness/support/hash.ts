import { createHash, hash } from "node:crypto";
import { readInPieces } from "./files.js";

export function hashBytes(content: string | Uint8Array): string {
  return hash("sha256", content);
}

/** A short name for any JSON value. */
export function hashValue(value: unknown): string {
  return hashBytes(JSON.stringify(value)).slice(0, 32);
}

export function hashFile(file: string): string {
  const whole = createHash("sha256");
  readInPieces(file, (piece) => void whole.update(piece));
  return whole.digest("hex");
}
