// Node loads this before a script on Windows and macOS, so that it runs as it would on a judge, which is Linux.

import fs from "node:fs";
import os from "node:os";

/** Where the runner listens for what a program used. */
const REPORT = 3;
const DEVICE = /^(?:\.?\/)?dev\/(stdin|stdout|stderr|fd\/[012])$/;

type Functions = Record<string, (...args: unknown[]) => unknown>;

function descriptorOf(file: unknown): number | undefined {
  const name = typeof file === "string" ? DEVICE.exec(file)?.[1] : undefined;
  return name === undefined
    ? undefined
    : name.startsWith("fd")
      ? Number(name[3])
      : ["stdin", "stdout", "stderr"].indexOf(name);
}

/** Calls `instead` when the first argument names a standard stream. */
function onDevice(owner: object, name: string, instead: (descriptor: number, ...rest: never[]) => unknown): void {
  const original = (owner as Functions)[name]!;
  (owner as Functions)[name] = (file, ...rest) => {
    const descriptor = descriptorOf(file);
    return descriptor === undefined ? original(file, ...rest) : instead(descriptor, ...(rest as never[]));
  };
}

/** Windows has no /dev/stdin, which most scripts for a judge read. */
function supplyDevices(): void {
  for (const name of ["readFileSync", "readFile", "writeFileSync", "writeFile", "appendFileSync"])
    onDevice(fs, name, (fs as unknown as Functions)[name]!);
  onDevice(fs, "existsSync", () => true);
  onDevice(fs, "openSync", (descriptor) => descriptor);
  onDevice(fs, "statSync", (descriptor) => fs.fstatSync(descriptor));
  onDevice(fs, "createReadStream", (fd, options: BufferEncoding | object) =>
    fs.createReadStream("", { ...(typeof options === "string" ? { encoding: options } : options), fd }),
  );
  onDevice(fs, "createWriteStream", (fd) => fs.createWriteStream("", { fd }));
  onDevice(fs.promises, "readFile", async (descriptor, options) => fs.readFileSync(descriptor, options));
}

/** Node's own modules are loaded as they are needed, and must still be told the truth. */
function claimLinux(): void {
  const real = process.platform;
  const isAskedByNode = (): boolean => /[( ]node:/.test(new Error().stack?.split("\n")[3] ?? "");
  Object.defineProperty(process, "platform", { get: () => (isAskedByNode() ? real : "linux") });
  Object.defineProperties(os, {
    platform: { value: () => "linux" },
    type: { value: () => "Linux" },
    EOL: { value: "\n" },
  });
}

/** On Windows, Node cannot ask what a child used, so the child says. Listeners that were added later run after this one. */
function reportUsage(): void {
  const [{ resourceUsage }, { writeSync }] = [process, fs];
  process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = resourceUsage();
    try {
      writeSync(REPORT, `used ${Math.round((userCPUTime + systemCPUTime) / 1000)} ms ${maxRSS} KiB\n`);
    } catch {
      // A copy that the program forked has no such descriptor.
    }
  });
}

if (process.platform === "win32") {
  supplyDevices();
  reportUsage();
}
claimLinux();
