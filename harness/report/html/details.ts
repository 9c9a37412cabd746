// What report.html shows in its dialog: a student, one case of a student, or two similar submissions.

import type { MatchedLines, SimilarPair } from "../../grade/types.js";
import { studentLabel } from "../student.js";
import { MARK_NAMES, type ProblemPart, type StudentRow } from "./data.js";
import { badge, block, byId, data, make, scoreText } from "./elements.js";

function show(isWide: boolean, ...content: HTMLElement[]): void {
  const dialog = document.querySelector("dialog")!;
  byId("detail").replaceChildren(...content);
  dialog.classList.toggle("wide", isWide);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

/** As any viewer of diffs does, it colours a row by its sign. */
const sideOf = (line: string): string =>
  ({ "-": "expected", "+": "actual" })[/^ {2}([-+]) +\d+ │/.exec(line)?.[1] ?? ""] ?? "";

const textAt = (place: number | undefined): HTMLElement[] =>
  place === undefined ? [] : [block("failure", data.texts[place]!, sideOf)];

function sourcesOf(part: ProblemPart, matched: MatchedLines = {}): HTMLElement[] {
  return Object.entries(data.sources[part.source ?? -1] ?? {}).flatMap(([name, text], at) => [
    make("h4", {}, at === 0 ? (part.file ?? name) : name),
    block("source", text, (_, line) =>
      matched[name]?.some(([first, last]) => first <= line && line <= last) ? "match" : "",
    ),
  ]);
}

function caseOf(part: ProblemPart, problem: number, position: number): HTMLElement[] {
  const { name, input, answer } = data.problems[problem]!.cases[position]!;
  const time = part.times[position];
  const side = (title: string, text: string): HTMLElement => make("div", {}, make("h5", {}, title), block(title, text));
  return [
    make(
      "h4",
      { className: "case-name" },
      `${name} `,
      badge(MARK_NAMES[part.marks[position] ?? ""] ?? "not run"),
      typeof time === "number" ? ` ${time} ms` : "",
    ),
    make("div", { className: "sides" }, side("input", input), ...(answer ? [side("answer", answer)] : [])),
    ...textAt(part.failures[position]),
  ];
}

/** Without a `position`, the first case that failed is shown. */
function partOf(row: StudentRow, problem: number, position?: number): HTMLElement[] {
  const part = row.parts[problem]!;
  const { title, groups } = data.problems[problem]!;
  const shown = position ?? part.marks.search(/[^A]/);
  const scores = part.groups?.map((score, at) => `${groups[at]} ${score}`).join(", ");
  return [
    make("h3", {}, `${title}: ${scoreText(part.score)} `, badge(part.verdict)),
    ...(scores ? [make("p", {}, scores)] : []),
    ...textAt(part.message),
    ...(shown < 0 ? [] : caseOf(part, problem, shown)),
    ...(position === undefined ? textAt(part.counterexample) : []),
    ...sourcesOf(part),
  ];
}

const headingOf = ({ id, courseId, remarks }: StudentRow): HTMLElement[] => [
  make("h2", {}, studentLabel({ id, courseId })),
  make("p", {}, remarks),
];

export const showStudent = (row: StudentRow): void =>
  show(false, ...headingOf(row), ...row.parts.flatMap((_, at) => partOf(row, at)));

export const showCase = (row: StudentRow, problem: number, position: number): void =>
  show(false, ...headingOf(row), ...partOf(row, problem, position));

export function showPair({ a, b, problem, similarity, matches }: SimilarPair): void {
  const at = data.problems.findIndex(({ id }) => id === problem);
  const sides = [a, b].map((id, side) => {
    const part = data.rows.find((row) => row.id === id)!.parts[at]!;
    return make(
      "div",
      {},
      make("h3", {}, `${id}: ${scoreText(part.score)} `, badge(part.verdict)),
      ...sourcesOf(part, matches[side]),
    );
  });
  const caution =
    "Marked lines have the same structure in both. Short or usual solutions can be alike with no copying.";
  show(
    true,
    make("h2", {}, `${Math.round(100 * similarity)}% alike`),
    make("p", {}, caution),
    make("div", { className: "sides" }, ...sides),
  );
}
