import fs from "node:fs";
import { cleanBytes } from "../../support/saved-text.js";

/** A case's file as programs get it here: UTF-8 with LF, and a line's end at its end. */
export function caseBytes(file: string): Buffer {
  const bytes = cleanBytes(fs.readFileSync(file));
  return (bytes.at(-1) ?? 10) === 10 ? bytes : Buffer.concat([bytes, Buffer.from("\n")]);
}
