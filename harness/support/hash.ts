import { hash } from "node:crypto";

export function hashBytes(content: string | Uint8Array): string {
  return hash("sha256", content);
}

/** A short name for any JSON value. */
export function hashValue(value: unknown): string {
  return hashBytes(JSON.stringify(value)).slice(0, 32);
}
