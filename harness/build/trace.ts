import fs from "node:fs";
import { SourceMap } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { displayPath, isFile } from "../support/files.js";
import { readText } from "../support/text.js";
import { codeFrame } from "./code-frame.js";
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
  const name = decodeURIComponent(found.originalSource.replace(/^source:/, ""));
  return {
    file: path.resolve(path.dirname(entry), name),
    line: found.originalLine + 1,
    column: found.originalColumn + 1,
  };
}

/**
 * Makes stderr speak of the user's own files. Mapping is done here, after the run, because Node's
 * --enable-source-maps would be charged to the solution.
 */
export function traceToSource(built: Built, stderr: string): string {
  const { script } = built.program;
  if (!script) return stderr.replaceAll(path.join(built.folder, "__main__.py"), displayPath(built.source));
  const named = stderr.replaceAll(pathToFileURL(script).href, "\0").replaceAll(script, "\0");
  const mapFile = path.join(built.folder, "main.map");
  if (named === stderr || !isFile(mapFile)) return stderr;
  const map = new SourceMap(JSON.parse(fs.readFileSync(mapFile, "utf8")));
  const origins: Origin[] = [];
  const text = named
    // Node's own frame shows compiled code, or a line of its internals.
    .replace(/^(?:\0|node:[\w/]+):\d+\n.*\n *\^*\n+/m, "")
    .replace(/^ +at (?:.* \()?node:.*?( \{)?\n/gm, (_, brace) => (brace ? "{\n" : ""))
    .replace(/\n+Node\.js v[\d.]+\n$/, "\n")
    .replace(/\0:(\d+):(\d+)/g, (whole, line, column) => {
      const origin = originOf(map, built.source, Number(line), Number(column));
      if (!origin) return whole;
      if (path.basename(origin.file) === "kit.cjs") return "\0kit";
      origins.push(origin);
      return `${displayPath(origin.file)}:${origin.line}:${origin.column}`;
    })
    // Frames within tsjudge's own functions are no help to their caller.
    .replace(/^ +at .*\0kit.*(\n|$)/gm, "")
    .replaceAll("\0", displayPath(built.source));
  const [first] = origins;
  if (!first || !built.inputs.includes(first.file) || !isFile(first.file)) return text;
  return `${text.trimEnd()}\n\n${codeFrame(readText(first.file), first.line, first.column)}\n`;
}
