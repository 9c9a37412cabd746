// It only saves work: two commands that both get it still make and publish their results safely.

import fs from "node:fs";
import path from "node:path";
import { errorCode } from "../../support/errors.js";
import { statOf } from "../../support/files.js";

const RENEW_EVERY_MS = 3000;
const STALE_AFTER_MS = 30_000;

/** A lock that its holder no longer renews is free. */
export function isLocked(file: string): boolean {
  return Math.abs(Date.now() - (statOf(file)?.mtimeMs ?? 0)) < STALE_AFTER_MS;
}

/** Does the work, unless another is doing it. */
export async function unlessLocked(file: string, work: () => Promise<void>): Promise<void> {
  if (!take(file)) return;
  const renewing = setInterval(() => fs.utimes(file, new Date(), new Date(), () => {}), RENEW_EVERY_MS);
  try {
    await work();
  } finally {
    clearInterval(renewing);
    fs.rmSync(file, { force: true });
  }
}

function take(file: string): boolean {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (fs.existsSync(file) && !isLocked(file)) fs.rmSync(file, { force: true });
  try {
    fs.writeFileSync(file, "", { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}
