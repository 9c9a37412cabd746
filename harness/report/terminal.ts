import { Chalk, type ChalkInstance } from "chalk";
import measure from "fast-string-truncated-width";
import wrapAnsi from "wrap-ansi";
import type { Verdict } from "../problem/expectation.js";

/** What text for a person needs to know of where it is shown. */
export interface Style {
  paint: ChalkInstance;
  width: number;
  /** The reader's folder. Paths below it are shown relative to it. */
  cwd?: string;
}

export const PLAIN: Style = { paint: new Chalk({ level: 0 }), width: 100 };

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

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with one
const COLOUR = /\x1b\[[\d;]*m/g;

/** Composed first, as macOS names files in Hangul letter by letter. */
export const widthOf = (text: string): number => measure(text.normalize()).width;

/** Cuts a line to a width, keeping its colour codes. */
export function fit(text: string, width: number): string {
  const composed = text.normalize();
  const { truncated, index } = measure(composed, { limit: width, ellipsisWidth: 1 });
  return truncated ? `${composed.slice(0, index)}…${composed.slice(index).match(COLOUR)?.join("") ?? ""}` : text;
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
  const broken = (line: string): string[] => wrapAnsi(line, width).split("\n");
  return text.split("\n").flatMap((line) => (widthOf(line) > width ? broken(line) : line));
}

export const indent = (lines: string[], by = 2): string[] => lines.map((line) => (line ? " ".repeat(by) + line : line));

export function paintVerdict({ paint }: Style, verdict: Verdict, text: string = verdict): string {
  const colours = { AC: "green", WA: "red", RE: "magenta", CE: "cyan", JE: "inverse" } as const;
  const isLimit = verdict === "TLE" || verdict === "MLE" || verdict === "OLE";
  return paint[isLimit ? "yellow" : colours[verdict]](text);
}

/** A command line that a POSIX shell reads back as these words. */
export function shellCommand(words: string[]): string {
  const quote = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return safeLine(words.map(quote).join(" "));
}

/** Each text that is given, wrapped, on lines of its own. */
export function paragraphs(width: number, ...texts: (string | false | undefined)[]): string[] {
  return texts.flatMap((text) => (text ? wrap(text, width) : []));
}

/** A verdict as the first column of a row. */
export const verdictCell = (style: Style, verdict: Verdict): string => paintVerdict(style, verdict, verdict.padEnd(3));
