import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { errorCode, errorMessage, InputError, throwIfMachineFault } from "./errors.js";
import { removeTree } from "./files.js";
import { hashValue } from "./hash.js";

const open = new Set<TemporaryFolder>();
const removeAll = (): void => {
  for (const folder of open) folder.remove();
};

/** A private folder that goes when the process ends. One left by a killed process is removed by the next. */
export class TemporaryFolder {
  readonly folder: string;
  #names = 0;

  constructor(within: string = os.tmpdir()) {
    const prefix = `tsjudge-${machineTag()}-`;
    try {
      const parent = fs.realpathSync(within);
      removeAbandoned(parent, prefix);
      this.folder = fs.mkdtempSync(path.join(parent, `${prefix}${process.pid}-`));
    } catch (error) {
      throwIfMachineFault(error, within);
      throw new InputError(`Cannot write in ${within} (${errorMessage(error)}). Set TMPDIR to another folder.`);
    }
    if (open.size === 0) process.on("exit", removeAll);
    open.add(this);
  }

  /** A path in the folder that nothing has used. */
  newPath(label: string): string {
    return `${this.folder}${path.sep}${label}-${this.#names++}`;
  }

  newFolder(label: string): string {
    const folder = this.newPath(label);
    fs.mkdirSync(folder);
    return folder;
  }

  remove(): void {
    open.delete(this);
    if (open.size === 0) process.off("exit", removeAll);
    tryToRemove(this.folder);
  }
}

/** Process ids mean something only on one host and in one namespace, and containers may share a folder. */
function machineTag(): string {
  const namespace = fs.existsSync("/proc/self/ns/pid") ? fs.readlinkSync("/proc/self/ns/pid") : "";
  return hashValue([os.hostname(), namespace, process.getuid?.()]).slice(0, 6);
}

function removeAbandoned(parent: string, prefix: string): void {
  for (const name of fs.readdirSync(parent)) {
    if (name.startsWith(prefix) && !isAlive(Number.parseInt(name.slice(prefix.length), 10))) {
      tryToRemove(path.join(parent, name));
    }
  }
}

function tryToRemove(folder: string): void {
  try {
    removeTree(folder);
  } catch {
    // The next command tries again.
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}
