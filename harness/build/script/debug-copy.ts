import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { isFile } from "../../support/files.js";
import { readText } from "../../support/saved-text.js";
import type { Built } from "../types.js";

interface SourceMap {
  sections: { map: { sources: string[]; sourcesContent?: (string | null)[] } }[];
}

/** Copies a built script into `folder`, with a source map in it that leads a debugger to the user's files. Gives the file to start. */
export function copyForDebugger({ program, source, folder: built }: Built, folder: string): string {
  const { file, entry } = program.script!;
  const whole: SourceMap = JSON.parse(fs.readFileSync(path.join(built, "main.map"), "utf8"));
  for (const { map } of whole.sections) {
    const files = map.sources.map((name) => path.resolve(source, "..", decodeURIComponent(name)));
    map.sources = files.map((name) => pathToFileURL(name).href);
    map.sourcesContent = files.map((name) => (isFile(name) ? readText(name) : null));
  }
  // In two parts, or tools would take this line for the source map of tsjudge itself.
  const link = ["//#", "sourceMappingURL=data:application/json;base64,"].join(" ");
  const copyOf = (original: string): string => path.join(folder, path.basename(original));
  fs.copyFileSync(entry, copyOf(entry));
  fs.writeFileSync(
    copyOf(file),
    `${fs.readFileSync(file, "utf8")}\n${link}${Buffer.from(JSON.stringify(whole)).toString("base64")}\n`,
  );
  return copyOf(entry);
}
