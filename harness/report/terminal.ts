import { Chalk, type ChalkInstance, supportsColor } from "chalk";
import { eastAsianWidth } from "get-east-asian-width";
import type { Verdict } from "../problem/expectation.js";

/** What text for a person needs to know of where it is shown. */
export interface Style {
  paint: ChalkInstance;
  width: number;
}

export const PLAIN: Style = { paint: new Chalk({ level: 0 }), width: 100 };

export function styleFor(stream: { isTTY?: boolean; columns?: number }): Style {
  const level = process.env.NO_COLOR || !supportsColor ? 0 : supportsColor.level;
  const columns = (stream.isTTY && stream.columns) || Number(process.env.COLUMNS) || PLAIN.width;
  return { paint: new Chalk({ level }), width: Math.max(20, columns) };
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what must not reach a terminal
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const INVISIBLE = /[\u00a0\u00ad\u1680\u2000-\u200d\u202f\u205f\u2060\u3000\u3164\ufeff]/g;

function picture(character: string): string {
  const code = character.charCodeAt(0);
  return code < 32 ? String.fromCharCode(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
}

/** Text from a user or a program, with every control character but tab and newline shown as a picture. */
export function safe(text: string): string {
  return text.replace(UNSAFE, picture);
}

/** As `safe`, for a name that must stay on its line. */
export function safeLine(text: string): string {
  return safe(text).replace(/[\t\n]/g, picture);
}

/** A line of output, with what cannot be seen made visible. */
export function visible(line: string, everySpace = false): string {
  return safeLine(line.replaceAll("\t", "→"))
    .replace(INVISIBLE, picture)
    .replace(everySpace ? / +/g : /^ +| +$| {2,}/g, (spaces) => "·".repeat(spaces.length));
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes take no room
const COLOUR_OR_CHARACTER = /\x1b\[[\d;]*m|./gsu;
const ZERO_WIDTH = /[\u0300-\u036f\u1160-\u11ff\u200b-\u200d]|[\ufe00-\ufe0f]/;

function columnsOf(piece: string): number {
  if (piece[0] === "\x1b") return 0;
  const code = piece.codePointAt(0)!;
  if (code < 0x300) return 1;
  return ZERO_WIDTH.test(piece) ? 0 : eastAsianWidth(code);
}

export function widthOf(text: string): number {
  return (text.match(COLOUR_OR_CHARACTER) ?? []).reduce((sum, piece) => sum + columnsOf(piece), 0);
}

/** Cuts a line to a width, keeping its colour codes. */
export function fit(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let used = 0;
  return text.replace(COLOUR_OR_CHARACTER, (piece) => {
    if (piece[0] === "\x1b") return piece;
    const before = used;
    used += columnsOf(piece);
    if (used < width) return piece;
    return before < width ? "…" : "";
  });
}

/** Exactly `width` columns. */
export function cell(text: string, width: number): string {
  const fitted = fit(text, width);
  return fitted + " ".repeat(Math.max(0, width - widthOf(fitted)));
}

export function widest(texts: string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}

/** Breaks prose at spaces. */
export function wrap(text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(" ")) {
      if (lines.length > 0 && widthOf(`${lines.at(-1)} ${word}`) <= width) lines.push(`${lines.pop()} ${word}`);
      else lines.push(word);
    }
    return lines;
  });
}

export const indent = (lines: string[], by = 2): string[] => lines.map((line) => (line ? " ".repeat(by) + line : line));

export function paintVerdict({ paint }: Style, verdict: Verdict, text: string = verdict): string {
  const colours = {
    AC: "green",
    WA: "red",
    TLE: "yellow",
    MLE: "yellow",
    OLE: "yellow",
    RE: "magenta",
    CE: "cyan",
    JE: "inverse",
  } as const;
  return paint[colours[verdict]](text);
}

/** A command line that a POSIX shell reads back as these words. */
export function shellCommand(words: string[]): string {
  const quote = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return safeLine(words.map(quote).join(" "));
}

export function progressBar({ paint }: Style, done: number, total: number, width = 20): string {
  const filled = Math.round((width * done) / Math.max(total, 1));
  return "█".repeat(filled) + paint.dim("░".repeat(width - filled));
}
