// The course's own sheet, with this assignment's grades filled in.

import { shortScore } from "../../judge/score.js";
import type { Grade } from "../types.js";
import { matchRoster } from "./match.js";
import type { Roster } from "./roster.js";
import { numberIn, tidy, writeSheet } from "./sheet.js";

/** As the sheet's own numbers have it. Where it has none, semicolons go with commas. */
function decimalMarkOf({ sheet: { rows, delimiter }, gradeColumn }: Roster): string {
  const cells = [...rows.flatMap((cells) => cells.slice(gradeColumn, gradeColumn + 2)), ...rows.flat()];
  return (
    cells.map((cell) => /^\d+([.,])\d{1,2}$/.exec(tidy(cell))?.[1]).find(Boolean) ?? (delimiter === ";" ? "," : ".")
  );
}

/** A cell stays as it is where there is no score to give, where a student is excused, and where an absent one has a grade. */
export function fillRoster(roster: Roster, grades: Grade[], onReplace?: (change: string) => void): string {
  const { sheet, header, gradeColumn } = roster;
  const rows = sheet.rows.map((cells) => [...cells]);
  const mark = decimalMarkOf(roster);
  const set = (row: number, text: string): void => {
    while (rows[row]!.length < gradeColumn) rows[row]!.push("");
    rows[row]![gradeColumn] = text;
  };
  if (header >= 0) set(header, rows[header]![gradeColumn] ?? "score");
  for (const { row } of roster.students) set(row, rows[row]![gradeColumn] ?? "");
  const { matches } = matchRoster(roster, grades);
  for (const { id, score, maxScore, absent, undecided, rawScore } of grades) {
    const match = matches.get(id);
    const given = match && tidy(rows[match.row]![gradeColumn]);
    if (!match || score === null || undecided || /^EX$/i.test(given!) || (absent && given && rawScore === undefined))
      continue;
    const scaled = maxScore > 0 ? (score * (match.max ?? maxScore)) / maxScore : score;
    const grade = shortScore(scaled);
    // GitHub Classroom's sheet starts with zeros.
    if (numberIn(given) && numberIn(given) !== grade) onReplace?.(`${id} ${given} → ${grade}`);
    set(match.row, String(grade).replace(".", mark));
  }
  return writeSheet({ ...sheet, rows });
}
