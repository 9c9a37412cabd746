import { clip } from "../support/text.js";
import type { Comparison } from "./comparison.js";
import { countDifferingLines, endOfLine, type LineCount } from "./differing-lines.js";
import { explainLookAlike } from "./look-alike.js";
import { findMismatch, type Mismatch } from "./mismatch.js";
import { type Content, isBlank, isInToken, isSpace, NEWLINE, type Source, skip, withSources } from "./source.js";

const NEARLY: Comparison = { mode: "tokens", absolute: 1e-6, relative: 1e-6 };
const LINES_BEFORE = 2;
const LINES_AFTER = 3;
const BYTES_BEFORE = 30;
const LINE_BYTES = 200;
const WHITE_SPACE = { label: "white space", text: "" };

/** A few lines round the first difference. Long ones are cut, with `…` at the cut. */
export interface TextWindow {
  firstLine: number;
  lines: string[];
  /** More lines follow these. */
  isCut?: boolean;
}

/** Where an output first departs from the answer. */
export interface Difference {
  /** In the output, from 1. The column counts characters. */
  line: number;
  column: number;
  summary: string;
  expected: TextWindow;
  actual: TextWindow;
  /** Absent where the order of tokens does not matter. */
  differingLines?: LineCount;
  /** A comparison that would accept the output, when only white space differs. */
  acceptedBy?: "lines" | "tokens";
  /** The numbers agree to six places, so the problem may need a tolerance. */
  nearlyEqual?: boolean;
  /** A function's result has the right elements, in another order. */
  isReordered?: true;
  /** In a function's result: the positions, from 0, and the keys that lead to the difference. */
  path?: (number | string)[];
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
    const [found, wanted] = tokensAt(actual, expected, mismatch);
    const answerPlace = locate(expected, mismatch.answerAt);
    const starts = { outputAt: place.starts.at(-1)!, answerAt: answerPlace.starts.at(-1)! };
    const decimals =
      !acceptedBy && comparison.mode === "lines" && [found, wanted].some(({ text }) => /\d\.\d/.test(text));
    return {
      line: place.line,
      column: place.column,
      summary: acceptedBy ? "only white space differs" : summarise(found, wanted, actual.size),
      expected: windowAt(expected, mismatch.answerAt, answerPlace),
      actual: windowAt(actual, mismatch.outputAt, place),
      ...(comparison.mode !== "unordered" && {
        differingLines: countDifferingLines(actual, expected, starts, comparison),
      }),
      ...(acceptedBy && { acceptedBy }),
      ...(decimals && !findMismatch(actual, expected, NEARLY) && { nearlyEqual: true }),
    };
  });
}

/** A token, or with empty `text`, what stands where one might. */
interface Shown {
  label: string;
  text: string;
  /** Its first bytes, in hex. */
  bytes?: string;
}

function summarise(found: Shown, wanted: Shown, outputBytes: number): string {
  if (outputBytes === 0) return `the output is empty; expected ${wanted.label}`;
  if (!found.text && found.label === wanted.label) return "the white space differs";
  const garbled = [found, wanted].find(({ text }) => text.includes("\ufffd"));
  const note = garbled
    ? `the ${garbled === found ? "output" : "answer"} is not UTF-8 there, and has the bytes ${garbled.bytes}`
    : found.text && wanted.text && explainLookAlike(found.text, wanted.text);
  return `expected ${wanted.label}, found ${found.label}${note ? `: ${note}` : ""}`;
}

/** What each side has where they part. The two never read the same. */
function tokensAt(actual: Source, expected: Source, { outputAt, answerAt }: Mismatch): [Shown, Shown] {
  // A mismatch of tokens is at their start, which may be far from where they differ.
  let same = 0;
  while (isInToken(actual.at(outputAt + same)) && actual.at(outputAt + same) === expected.at(answerAt + same)) same++;
  const [here, there] = [outputAt + same, answerAt + same];
  if (isInToken(actual.at(here)) || isInToken(expected.at(there)))
    return [tokenAround(actual, here), tokenAround(expected, there)];
  const next = [
    tokenFrom(actual, skip(actual, here, isBlank)),
    tokenFrom(expected, skip(expected, there, isBlank)),
  ] as const;
  return next[0].label === next[1].label ? [WHITE_SPACE, WHITE_SPACE] : [...next];
}

function tokenAround(source: Source, offset: number): Shown {
  let start = offset;
  while (offset - start < 20 && isInToken(source.at(start - 1))) start--;
  return tokenFrom(source, isInToken(source.at(start - 1)) ? skip(source, start, continuesCharacter) : start);
}

function tokenFrom(source: Source, start: number): Shown {
  if (!isInToken(source.at(start))) {
    if (skip(source, start, isSpace) === source.size) return { label: "the end of the output", text: "" };
    return source.at(start) === NEWLINE ? { label: "the end of the line", text: "" } : WHITE_SPACE;
  }
  const [raw = ""] = source.text(start, start + LINE_BYTES, "latin1").split(/[ \t-\r]/);
  // Cut by characters, since the last of the bytes may be half of one.
  const text = clip(Buffer.from(raw, "latin1").toString(), 40);
  const bytes = Buffer.from(raw.slice(0, 24), "latin1")
    .toString("hex")
    .replace(/..(?!$)/g, "$& ");
  return { label: `"${isInToken(source.at(start - 1)) ? "…" : ""}${text}"`, text, bytes };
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
  let end = endOfLine(source, offset);
  for (let count = 0; count < LINES_AFTER; count++) {
    lines.push(cut(end + 1));
    end = endOfLine(source, end + 1);
  }
  const isCut = skip(source, end, isSpace) < source.size;
  return { firstLine: line - starts.length + 1, lines: lines.filter(Boolean), ...(isCut && { isCut }) };
}
