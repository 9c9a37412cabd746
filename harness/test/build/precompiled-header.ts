import fs from "node:fs";
import path from "node:path";
import { execaSync } from "execa";
import { lacks } from "../helpers.js";

/** On macOS, g++ is clang. */
export const lacksGnu =
  lacks("g++") || !/Free Software Foundation/.test(execaSync("g++", ["--version"], { reject: false }).stdout);

export const INCLUDE = "#include <bits/stdc++.h>\n";
export const SUM_MAIN =
  "signed main() { int n, x, sum = 0; std::cin >> n; while (std::cin >> x) sum += x; std::cout << sum; }\n";
/** gcc's message for it says where the standard library was included. */
export const CLASHING_MAIN = "int y1; int main() {}\n";

export function entriesIn(cacheFolder) {
  const section = path.join(cacheFolder, "compilers");
  return fs.existsSync(section) ? fs.readdirSync(section).map((name) => path.join(section, name)) : [];
}

/** The compiled headers in a cache. */
export const headersIn = (cacheFolder) =>
  entriesIn(cacheFolder)
    .map((entry) => path.join(entry, "bits/stdc++.h.gch"))
    .filter((file) => fs.existsSync(file));

/** Overwrites a part of the file's middle, and keeps its size. */
export function damage(file) {
  const descriptor = fs.openSync(file, "r+");
  fs.writeSync(descriptor, Buffer.alloc(1 << 20, 0xff), 0, 1 << 20, fs.statSync(file).size >> 1);
  fs.closeSync(descriptor);
}
