// readline() and print(), which code for V8's own shell has, as on Codeforces.

import { withoutCommentsAndStrings } from "../source-text.js";
import type { Module } from "./module.js";

const WRITE = (end: string): string =>
  `const bytes = Buffer.from(values.map(String).join(" ") + "${end}"); for (let done = 0; done < bytes.length; ) done += _$require("fs").writeSync(1, bytes, done, bytes.length - done);`;

const FUNCTIONS = {
  readline: `function readline() { _$lines ??= _$require("fs").readFileSync(0, "utf8").split("\\n").reverse(); const line = _$lines.pop(); return line || _$lines.length ? line : undefined; } var _$lines;`,
  print: `function print(...values) { ${WRITE("\\n")} }`,
  write: `function write(...values) { ${WRITE("")} }`,
};

/** Declares those that the entry calls and does not define. Code that is written for Node gets none. */
export function addShellFunctions(entry: Module): void {
  if (entry.fault || !/\b(readline|print)\b/.test(entry.code)) return;
  const code = withoutCommentsAndStrings(entry.code);
  const declared = [
    ...entry.lexical,
    ...entry.variables,
    ...entry.imports.flatMap(({ bindings }) => bindings.map(([local]) => local)),
  ];
  const lacks = (name: string): boolean => !declared.includes(name) && new RegExp(`(?<![\\w$.])${name}\\(`).test(code);
  const isForNode = entry.imports.length > 0 || /\b(require|process|Deno|Bun)\b/.test(code);
  if (isForNode && !lacks("readline")) return;
  const wanted = Object.entries(FUNCTIONS).flatMap(([name, source]) => (lacks(name) ? source : []));
  if (wanted.length > 0) entry.code += `\n;${wanted.join(" ")}\n`;
}
