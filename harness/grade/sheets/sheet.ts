// A CSV file as a course system or a spreadsheet saves it, which can be written back in the same way.

import fs from "node:fs";
import Papa from "papaparse";
import { InputError } from "../../support/errors.js";
import { readHead } from "../../support/files.js";
import { readText } from "../../support/saved-text.js";

const LIMIT_MIB = 32;
const DELIMITERS = [",", ";", "\t"];

export interface Sheet {
  file: string;
  /** Empty lines too. */
  rows: string[][];
  /** The line that each row starts on. */
  lines: number[];
  delimiter: string;
  newline: string;
  hasMark: boolean;
}

/** Without the blanks and invisible characters that come with pasting. */
export const tidy = (cell = ""): string =>
  cell
    .normalize()
    .replace(/[\u200b-\u200f\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** What must be equal for a cell to name a student. Brightspace writes # before a key, and a spreadsheet drops leading zeros. */
export const keyOf = (text: string | undefined): string =>
  tidy(text)
    .replace(/^[#']|^0+(?=\d+$)|(?<=^\d+)\.0+$/g, "")
    .toLowerCase();

/** A number with a decimal point or comma. Undefined for anything else. */
export function numberIn(cell: string | undefined): number | undefined {
  const text = tidy(cell).normalize("NFKC");
  return /^\+?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : undefined;
}

export function readSheet(file: string): Sheet {
  // Excel's first line may only name the separator. It stays as an empty one, so that the lines keep their numbers.
  const text = readText(file, LIMIT_MIB).replace(/^"?sep=.\W*?(?=\n)/, "");
  const refuse = (cause: string): InputError =>
    new InputError(`${file}${cause}. Save it from your spreadsheet as "CSV UTF-8".`);
  // By its first bytes, as Blackboard calls its text a workbook.
  if (/^(504b0304|d0cf11e0)/.test(readHead(file, 4).toString("hex"))) throw refuse(": this is a workbook");
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  if (text.includes("\ufffd")) throw refuse(`:${lineAt(text.indexOf("\ufffd"))}: this text is not UTF-8`);
  // The last lines are looked at, as the first may be a title.
  const tail = Papa.parse(text.trimEnd().split("\n").slice(-8).join("\n"), {
    delimitersToGuess: DELIMITERS,
    skipEmptyLines: "greedy",
  });
  const { delimiter } = tail.meta;
  const { data: rows, errors } = Papa.parse<string[]>(text.replace(/\n$/, ""), { delimiter, newline: "\n" });
  const [error] = errors;
  if (error)
    throw new InputError(
      `${file}:${lineAt(error.index ?? 0)}: a quotation mark is not closed, or has text after it. Mend that line.`,
    );
  let line = 1;
  const lines = rows.map((row) => {
    const start = line;
    line += row.join("").split("\n").length;
    return start;
  });
  const hasMark = readHead(file, 1)[0]! >= 0xef;
  return { file, rows, lines, delimiter, newline: fs.readFileSync(file).includes("\r") ? "\r\n" : "\n", hasMark };
}

/** Its cells are the user's own, so they are not escaped. */
export function writeSheet({ rows, delimiter, newline, hasMark }: Sheet): string {
  return `${hasMark ? "\ufeff" : ""}${Papa.unparse(rows.slice(rows.findIndex((cells) => cells.join(""))), { delimiter, newline })}${newline}`;
}

export const ADJUSTMENT_COLUMNS = ["student", "problem", "score", "late_days", "file", "comment"] as const;
