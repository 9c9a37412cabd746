import fs from "node:fs";
import { SourceMap } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { isFile } from "../support/files.js";
import { readText } from "../support/saved-text.js";
import { codeFrame } from "./code-frame.js";
import { CALLER_FILE, DRIVER_FILE, SOLUTION_FILE } from "./python/main-program.js";
import { withoutLoaderNames } from "./script/loader.js";
import type { Built } from "./types.js";

export interface Origin {
  file: string;
  line: number;
  column: number;
}

/** The place in the user's source behind a place in compiled code. All count from 1. */
export function originOf(map: string | SourceMap, entry: string, line: number, column: number): Origin | undefined {
  const found = (typeof map === "string" ? new SourceMap(JSON.parse(map)) : map).findEntry(line - 1, column - 1);
  if (!("originalSource" in found) || !found.originalSource || found.generatedLine !== line - 1) return undefined;
  const name = decodeURIComponent(found.originalSource);
  const file = path.resolve(path.dirname(entry), name);
  return { file, line: found.originalLine + 1, column: found.originalColumn + 1 };
}

/** Puts the user's own files and lines into the stack traces of a script. `origins` are those places, in order. */
export function mapStack({ program, folder, source }: Built, stack: string): { text: string; origins: Origin[] } {
  const { file, entry } = program.script!;
  const marked = [pathToFileURL(entry).href, file].reduce((text, name) => text.replaceAll(name, "\0"), stack);
  const mapFile = path.join(folder, "main.map");
  const origins: Origin[] = [];
  if (marked === stack || !isFile(mapFile)) return { text: stack, origins };
  const map = new SourceMap(JSON.parse(fs.readFileSync(mapFile, "utf8")));
  const text = marked
    // Node's own frame shows compiled code, or a line of its internals.
    .replace(/^(?:\0|node:[\w/]+):\d+\n.*\n[ \t]*\^*\n+/m, "")
    .replace(/\0:(\d+):(\d+)/g, (whole, line, column) => {
      const origin = originOf(map, source, Number(line), Number(column));
      if (origin) origins.push(origin);
      return origin ? `${origin.file}:${origin.line}:${origin.column}` : whole;
    })
    // Frames within Node or within tsjudge's own functions are no help to their caller.
    .replace(/^ +at (?:(?:.* \()?node:|.*\0).*?( \{)?(\n|$)/gm, (_, brace) => (brace ? "{\n" : ""))

    .replace(/\n+Node\.js v[\d.]+\n$/, "\n");
  return { text: withoutLoaderNames(text).replaceAll("\0", () => source), origins };
}

function tracePython({ program, source, outputs }: Built, stderr: string): string {
  const main = program.command.find((word) => word.endsWith("__main__.py"));
  if (!main) return stderr;
  const [solution, driver, caller] = [SOLUTION_FILE, DRIVER_FILE, CALLER_FILE].map((name) =>
    path.resolve(main, "..", name),
  );
  if (!outputs.includes(solution!)) return stderr.replaceAll(main, () => source);
  // The main program is then the judge's own, and its frames are no help.
  return stderr
    .replaceAll(main, "\0")
    .replaceAll(caller!, "\0")
    .replace(/^ {2}File "\0".*\n(?: {4}.*\n)*/gm, "")
    .replaceAll(solution!, () => source)
    .replaceAll(driver!, "the driver");
}

/**
 * Makes stderr speak of the user's own files. Mapping is done here, after the run, because Node's
 * --enable-source-maps would be charged to the solution.
 */
export function traceToSource(built: Built, stderr: string): string {
  if (!built.program.script) {
    return tracePython(built, stderr);
  }
  const { text, origins } = mapStack(built, stderr);
  const [first] = origins;
  if (!first || !built.inputs.includes(first.file) || !isFile(first.file)) return text;
  return `${text.trimEnd()}\n\n${codeFrame(readText(first.file), first.line, first.column)}\n`;
}
