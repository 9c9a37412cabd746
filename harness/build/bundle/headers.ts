// A C or C++ source with the user's own headers put in place of their #include lines.

import fs from "node:fs";
import path from "node:path";
import { InputError } from "../../support/errors.js";
import { isFile } from "../../support/files.js";
import { readText } from "../../support/saved-text.js";
import { INCLUDE_VARIABLES, pathsIn } from "../user-paths.js";

const DEEPEST = 200;
const COMMENTS = /"(?:\\.|[^"\\\n])*"|\/\/.*|(\/\*[\s\S]*?\*\/|R"(\w*)\([\s\S]*?\)\2")/g;
const GUARD = /^\s*#\s*ifndef\s+(\w+)\s+#\s*define\s+\1\b/;
const ONCE = /^[ \t]*#\s*pragma\s+once\b.*$/m;

/** Lines stay where they are. */
const withoutComments = (text: string): string =>
  text.replace(COMMENTS, (found, long) => (long || found[0] === "/" ? found.replace(/.+/g, "") : found));

export function inlineHeaders(entry: string): string {
  const folders = INCLUDE_VARIABLES.flatMap(pathsIn);
  const done = new Set<string>();
  /** `isCertain` unless it lies within an #if. Such a copy cannot stand for a later one. */
  const expand = (file: string, isCertain: boolean, above: string[]): string => {
    if (above.length > DEEPEST)
      throw new InputError(`${file}: it includes itself without end. Add #pragma once to it.`);
    const text = readText(file);
    const code = withoutComments(text);
    const isOnce = ONCE.test(code) || GUARD.test(code.replace(ONCE, ""));
    if (isOnce && (done.has(file) || above.includes(file))) return "";
    if (isCertain) done.add(file);
    let depth = GUARD.test(code.replace(ONCE, "")) ? -1 : 0;
    const codeLines = code.split("\n");
    const lines = text
      .trimEnd()
      .split("\n")
      .flatMap((line, at) => {
        const [, directive = "", open, name = ""] = /^\s*#\s*(\w+)\s*(?:(["<])(.+?)[">])?/.exec(codeLines[at]!) ?? [];
        depth += Number(directive.startsWith("if")) - Number(directive === "endif");
        if (ONCE.test(codeLines[at]!)) return [];
        const places = directive === "include" ? [...(open === '"' ? [path.dirname(file)] : []), ...folders] : [];
        const header = places.map((folder) => path.resolve(folder, name)).find(isFile);
        if (!header) return line;
        const inner = expand(fs.realpathSync(header), isCertain && depth <= 0, [...above, file]);
        return inner ? [`// ${name}`, inner] : [];
      });
    return lines.join("\n");
  };
  return `${expand(fs.realpathSync(entry), true, [])}\n`;
}
