// A package's programs. Each is one file, or a folder of them.

import fs from "node:fs";
import path from "node:path";
import type { Cache } from "../../../support/cache.js";
import { InputError } from "../../../support/errors.js";
import { filesBelow, isFolder, listFiles, readHead } from "../../../support/files.js";
import { hashBytes, hashValue } from "../../../support/hash.js";
import { findProgram } from "../../program-files.js";
import type { Judging, Solution } from "../../types.js";

/** By the format's code for a language. */
const EXTENSIONS: Record<string, string> = {
  ...{ c: ".c", cpp: ".cpp", csharp: ".cs", go: ".go", java: ".java", javascript: ".js" },
  ...{ kotlin: ".kt", python3: ".py", python3numpy: ".py", rust: ".rs", typescript: ".ts" },
};

export class Programs {
  /** `substitute` fills in the package's constants, where it has any. */
  constructor(
    readonly cache: Cache,
    readonly substitute: ((text: string) => string) | undefined,
  ) {}

  /** Where the program can be built from: its own place, or a copy if it uses constants or needs another extension. */
  #prepared(place: string, extension = ""): string {
    if (!this.substitute && !extension) return place;
    const names = isFolder(place)
      ? listFiles(place).map((name) => path.join(path.basename(place), name))
      : [path.basename(place)];
    const texts = names.map((name) => fs.readFileSync(path.join(place, "..", name), "latin1"));
    const filled = texts.map((text) => Buffer.from(this.substitute?.(text) ?? text, "latin1"));
    if (!extension && filled.every((bytes, at) => bytes.toString("latin1") === texts[at])) return place;
    const folder = this.cache.path("blobs", hashValue([names, extension, filled.map((bytes) => hashBytes(bytes))]));
    for (const [at, name] of names.entries()) this.cache.store(path.join(folder, name + extension), filled[at]!);
    return path.join(folder, path.basename(place) + extension);
  }

  submission(given: string, { entrypoint, language }: { entrypoint?: string; language?: string } = {}): Solution {
    const refuse = (reason: string): Solution => ({ file: given, unsupported: `${path.basename(given)} ${reason}.` });
    const wanted = language === undefined ? undefined : EXTENSIONS[language];
    if (language !== undefined && !wanted) return refuse(`is in ${language}, which is not supported`);
    const place = this.#prepared(given, wanted && !isFolder(given) && !given.endsWith(wanted) ? wanted : "");
    const files = isFolder(place) ? filesBelow(place) : undefined;
    const found = files ? findProgram(files, { entryName: entrypoint }) : { file: place, companions: undefined };
    if ("reason" in found) return refuse(found.reason);
    const { file, companions } = found;
    if (!language && file.endsWith(".py") && /^#!.*python2/.test(readHead(file, 200).toString()))
      return refuse("names python2 in its first line, which is not supported");
    const original = files ? path.join(given, path.relative(place, file)) : given;
    return { file, companions, ...(file !== original && { original }) };
  }

  validator(given: string): Judging {
    const place = this.#prepared(given);
    const names = listFiles(place);
    const script = ["run", "build"].find((name) => names.includes(name));
    if (script) {
      const companions = names.flatMap((name) => (name === script ? [] : path.join(place, name)));
      return { file: path.join(place, script), companions, protocol: "icpc", hasShellScripts: true };
    }
    const { file, companions, unsupported } = this.submission(given);
    if (unsupported) throw new InputError(`${given}: ${unsupported}`);
    return { file, companions, protocol: "icpc" };
  }
}
