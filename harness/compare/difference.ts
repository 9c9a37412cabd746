import { clip } from "../support/text.js";
import type { Comparison } from "./comparison.js";
import { findMismatch } from "./mismatch.js";
import { type Content, isInToken, isSpace, NEWLINE, type Source, skip, withSources } from "./source.js";

const NEARLY: Comparison = { mode: "tokens", absolute: 1e-6, relative: 1e-6 };
const LINES_BEFORE = 2;
const LINES_AFTER = 3;
const BYTES_BEFORE = 30;
const LINE_BYTES = 200;

/** A few lines round the first difference. Long ones are cut, with `…` at the cut. */
export interface TextWindow {
  firstLine: number;
  lines: string[];
}

/** Where an output first departs from the answer. */
export interface Difference {
  /** In the output, from 1. The column counts characters. */
  line: number;
  column: number;
  summary: string;
  expected: TextWindow;
  actual: TextWindow;
  /** A comparison that would accept the output, when only white space differs. */
  acceptedBy?: "lines" | "tokens";
  /** The numbers agree to six places, so the problem may need a tolerance. */
  nearlyEqual?: boolean;
}

export function matches(output: Content, answer: Content, comparison: Comparison): boolean {
  return withSources(output, answer, (actual, expected) => !findMismatch(actual, expected, comparison));
}

/** Undefined if the output is right. */
export function findDifference(output: Content, answer: Content, comparison: Comparison): Difference | undefined {
  return withSources(output, answer, (actual, expected) => {
    const mismatch = findMismatch(actual, expected, comparison);
    if (!mismatch) return undefined;
    const place = locate(actual, mismatch.outputAt);
    const acceptedBy = (["lines", "tokens"] as const).find(
      (mode) => JSON.stringify({ mode }) !== JSON.stringify(comparison) && !findMismatch(actual, expected, { mode }),
    );
    const [found, wanted] = [tokenAt(actual, mismatch.outputAt), tokenAt(expected, mismatch.answerAt)];
    const decimals =
      !acceptedBy && comparison.mode === "lines" && [found, wanted].some((token) => /\d\.\d/.test(token));
    return {
      line: place.line,
      column: place.column,
      summary: acceptedBy ? "only white space differs" : summarise(found, wanted, actual.size),
      expected: windowAt(expected, mismatch.answerAt, locate(expected, mismatch.answerAt)),
      actual: windowAt(actual, mismatch.outputAt, place),
      ...(acceptedBy && { acceptedBy }),
      ...(decimals && !findMismatch(actual, expected, NEARLY) && { nearlyEqual: true }),
    };
  });
}

function summarise(found: string, wanted: string, outputBytes: number): string {
  if (outputBytes === 0) return `the output is empty; expected ${wanted}`;
  return `expected ${wanted}, found ${found}`;
}

function tokenAt(source: Source, offset: number): string {
  let start = offset;
  while (offset - start < 20 && isInToken(source.at(start - 1))) start--;
  if (!isInToken(source.at(start))) {
    if (skip(source, start, isSpace) === source.size) return "the end of the output";
    return source.at(start) === NEWLINE ? "the end of the line" : "white space";
  }
  const token = source.text(start, start + 200).split(/[ \t-\r]/)[0]!;
  return `"${isInToken(source.at(start - 1)) ? "…" : ""}${clip(token, 40)}"`;
}

interface Place {
  line: number;
  column: number;
  /** The offsets at which this line and the few before it start. */
  starts: number[];
}

const continuesCharacter = (byte: number): boolean => byte >> 6 === 2;

function locate(source: Source, offset: number): Place {
  let line = 1;
  let column = 1;
  const starts = new Array<number>(LINES_BEFORE + 1).fill(0);
  for (let at = 0; at < offset; ) {
    const piece = source.from(at);
    const length = Math.min(piece.length, offset - at);
    for (let index = 0; index < length; index++) {
      if (piece[index] === NEWLINE) {
        starts[++line % starts.length] = at + index + 1;
        column = 1;
      } else if (!continuesCharacter(piece[index]!)) column++;
    }
    at += length;
  }
  // The difference may begin in the middle of a character.
  if (column > 1 && continuesCharacter(source.at(offset))) column--;
  const first = Math.max(1, line - LINES_BEFORE);
  const recent = Array.from({ length: line - first + 1 }, (_, index) => starts[(first + index) % starts.length]!);
  return { line, column, starts: recent };
}

function windowAt(source: Source, offset: number, { line, starts }: Place): TextWindow {
  const cut = (start: number): string => {
    const text = source.text(start, start + LINE_BYTES);
    const end = text.indexOf("\n");
    if (end >= 0) return text.slice(0, end + 1);
    return start + LINE_BYTES < source.size ? `${text.replace(/\ufffd$/, "")}…\n` : text;
  };
  const lineStart = starts.at(-1)!;
  const lines = starts.slice(0, -1).map(cut);
  if (offset - lineStart > 2 * BYTES_BEFORE)
    lines.push(`…${cut(skip(source, offset - BYTES_BEFORE, continuesCharacter))}`);
  else lines.push(cut(lineStart));
  for (let at = offset, count = 0; count < LINES_AFTER; count++) {
    at = skip(source, at, (byte) => byte >= 0 && byte !== NEWLINE) + 1;
    lines.push(cut(at));
  }
  return { firstLine: line - starts.length + 1, lines: lines.filter(Boolean) };
}
