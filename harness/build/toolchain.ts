import fs from "node:fs";
import path from "node:path";
import type Which from "which";
import type { Cache } from "../support/cache.js";
import { MissingToolchainError } from "../support/errors.js";
import { readHead, statOf } from "../support/files.js";
import { hashValue } from "../support/hash.js";
import { loadLibrary } from "../support/installation.js";
import type { Language } from "./languages.js";

export interface Toolchain {
  /** Changes when the tool is replaced. */
  id: string;
  version: string;
  /** `tool`, and whatever the language's `locate` pattern names. */
  places: Record<string, string>;
}

export function findOnPath(command: string): string | undefined {
  // Windows' scripts, such as .cmd, cannot be started without a shell.
  const found = loadLibrary<typeof Which>("which").sync(command, { nothrow: true, pathExt: ".EXE" });
  return found ? path.resolve(found) : undefined;
}

function stamp(file: string): unknown {
  const stats = statOf(file);
  return [file, stats?.ino, stats?.size, stats?.mtimeMs];
}

/** A version manager's shim can switch to another version while its file stays the same, so it is never cached. */
function isShim(tool: string): boolean {
  return /[\\/]shims[\\/]|\.cargo|rustup/.test(tool + fs.realpathSync(tool)) || readHead(tool, 2).toString() === "#!";
}

export async function findToolchain(language: Language, cache: Cache): Promise<Toolchain> {
  if (language.tool.length === 0) {
    const { version, execPath } = process;
    return { id: hashValue([version, execPath]), version: `Node ${version}`, places: { tool: execPath } };
  }
  let fault = `${language.tool[0]} is not on PATH`;
  for (const tool of language.tool.map(findOnPath)) {
    if (!tool) continue;
    const key = hashValue([stamp(tool), language.probe, language.locate]);
    const known = cache.read<Toolchain>("toolchains", key);
    if (known) return known;
    const probed = await probe(tool, language);
    if (typeof probed === "string") {
      fault = probed;
      continue;
    }
    if (!isShim(tool)) cache.write("toolchains", key, probed);
    return probed;
  }
  throw new MissingToolchainError(
    `${language.name} is not available: ${fault}. Install it, or name its command in tsjudge.json.`,
  );
}

async function probe(tool: string, language: Language): Promise<Toolchain | string> {
  const { execa } = await import("execa");
  const ask = (file: string, args: string[]): Promise<{ all?: string; failed: boolean }> =>
    execa(file, args, { all: true, reject: false, timeout: 30_000, stdin: "ignore" });
  const { all = "", failed } = await ask(tool, language.probe ?? ["--version"]);
  const said = all.replaceAll("\r", "");
  const located = language.locate ? new RegExp(language.locate, "m").exec(said) : undefined;
  // A workspace's tool need not know --version; a tool with a probe of its own must answer it.
  if (located === null || (failed && language.probe)) return `${tool} does not work (${said.split("\n")[0]})`;
  const places: Record<string, string> = { tool, ...located?.groups };
  const inHome = places.home && path.join(places.home, "bin", path.basename(tool));
  const numbered = (text: string): string | undefined =>
    text.split("\n").findLast((line) => /^[\w+ ()-]*\d+\.\d/.test(line));
  let version = language.probe ? numbered(said) : said.split("\n")[0];
  if (!version && inHome) version = (await ask(inHome, ["--version"])).all?.split("\n")[0];
  const id = hashValue([version, stamp(places.tool!), inHome && stamp(inHome)]);
  return { id, version: version ?? "unknown version", places };
}
