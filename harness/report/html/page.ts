/// <reference lib="dom" />
// The script of report.html. Students' text only ever becomes text nodes.
import { append } from "../../support/collections.js";
import { MARK_NAMES, type ProblemPart, type ReportData, type StudentRow } from "./data.js";

const PAGE_ROWS = 150;
const MOST_BARS = 11;

const data = JSON.parse(document.getElementById("data")!.textContent!) as ReportData;
const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const cases = data.problems.flatMap((problem, at) =>
  problem.cases.map((name, position) => ({
    label: data.problems.length > 1 ? `${problem.id}: ${name}` : name,
    markOf: (row: StudentRow): string => row.parts[at]!.marks[position] ?? "",
  })),
);

function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

interface Subset {
  label: string;
  test: (row: StudentRow) => boolean;
  count: number;
}

const view = {
  filter: undefined as Subset | undefined,
  key: undefined as ((row: StudentRow) => string | number) | undefined,
  sortedBy: "",
  descending: false,
  shown: PAGE_ROWS,
};

function narrow(filter: Subset): void {
  Object.assign(view, { filter, shown: PAGE_ROWS });
  drawGrid();
  byId("students").scrollIntoView();
}

const scoreText = (score: number | null): string => (score === null ? "not graded" : String(score));
const badge = (verdict: string): HTMLElement => make("span", { className: `verdict ${verdict}` }, verdict);

/** A bar for each subset of the students. A click on one narrows the table to it. */
function drawBars(id: string, subsets: Subset[], empty = ""): void {
  const most = Math.max(1, ...subsets.map(({ count }) => count));
  const bars = subsets.map((subset) => {
    const fill = make("span", { className: "fill" });
    fill.style.width = `${(100 * subset.count) / most}%`;
    const label = make("span", { className: "label", title: subset.label }, subset.label);
    const parts = [label, make("span", { className: "track" }, fill), make("span", {}, String(subset.count))];
    return make("button", { className: "bar", onclick: () => narrow(subset) }, ...parts);
  });
  byId(id).append(...(bars.length > 0 ? bars : [empty]));
}

function drawSummary(): void {
  const counted = (label: string, test: Subset["test"]): Subset => ({
    label,
    test,
    count: data.rows.filter(test).length,
  });
  const largest = (subsets: Subset[]): Subset[] => subsets.sort((a, b) => b.count - a.count).slice(0, MOST_BARS);
  const tenthOf = (row: StudentRow): number =>
    row.score === null ? -1 : Math.floor((10 * row.score) / (data.maxScore || 1) + 1e-9);
  const tenths = Array.from({ length: 11 }, (_, tenth) =>
    counted(tenth === 10 ? "100%" : `${10 * tenth}–${10 * tenth + 9}%`, (row) => tenthOf(row) === tenth),
  );
  drawBars("distribution", tenths.reverse());

  const failures = cases.map(({ label, markOf }) => counted(label, (row) => !["", "A", "J"].includes(markOf(row))));
  drawBars("hardest", largest(failures.filter(({ count }) => count > 0)), "No case was failed.");

  const patternOf = (row: StudentRow): string => row.parts.map((part) => part.marks || part.verdict).join(" ");
  const groups = new Map<string, StudentRow[]>();
  for (const row of data.rows) if (row.verdict !== "AC") append(groups, patternOf(row), row);
  const describe = (row: StudentRow): string => {
    const failed = cases.filter(({ markOf }) => !["", "A"].includes(markOf(row)));
    return failed.length > 0
      ? `${row.verdict} on ${failed.length} of ${cases.length}, first ${failed[0]!.label}`
      : `${row.verdict}, no case run`;
  };
  const alike = [...groups].map(([pattern, rows]): Subset => {
    return { label: describe(rows[0]!), test: (row) => patternOf(row) === pattern, count: rows.length };
  });
  drawBars("alike", largest(alike), "Nobody failed.");
}

function showPart(part: ProblemPart, title: string): HTMLElement[] {
  const block = (className: string, text: string, classOf = (_line: string): string => ""): HTMLElement => {
    const lines = text.trimEnd().split("\n");
    return make("pre", { className }, ...lines.map((line) => make("span", { className: classOf(line) }, `${line}\n`)));
  };
  // As any viewer of diffs does, it colours a row by its sign.
  const sideOf = (line: string): string =>
    ({ "-": "expected", "+": "actual" })[/^ {2}([-+]) +\d+ │/.exec(line)?.[1] ?? ""] ?? "";
  const sources = Object.entries(data.sources[part.source ?? -1] ?? {});
  return [
    make("h3", {}, `${title}: ${scoreText(part.score)} `, badge(part.verdict)),
    ...(part.failure === undefined ? [] : [block("failure", data.failures[part.failure]!, sideOf)]),
    ...sources.flatMap(([name, text]) => [
      make("h4", {}, sources.length === 1 ? (part.file ?? name) : name),
      block("source", text),
    ]),
  ];
}

function showStudent(row: StudentRow): void {
  const parts = row.parts.flatMap((part, at) => showPart(part, data.problems[at]!.title));
  byId("detail").replaceChildren(make("h2", {}, row.id), make("p", {}, row.remarks), ...parts);
  document.querySelector("dialog")!.showModal();
}

function heading(label: string, key: (row: StudentRow) => string | number, className = ""): HTMLElement {
  const onclick = (): void => {
    Object.assign(view, { key, sortedBy: label, descending: view.sortedBy === label && !view.descending });
    drawGrid();
  };
  const order = view.descending ? "descending" : "ascending";
  const ariaSort = view.sortedBy === label ? order : null;
  return make("th", { className, ariaSort }, make("button", { onclick, title: label }, label));
}

function drawRow(row: StudentRow): HTMLElement {
  const marks = cases.map(({ label, markOf }) => {
    const verdict = MARK_NAMES[markOf(row)] ?? "";
    const title = `${label}: ${verdict || "not run"}`;
    return make("td", { className: `mark ${verdict}`, title }, verdict === "AC" ? "" : markOf(row));
  });
  const scores = (data.problems.length > 1 ? [...row.parts, row] : [row]).map(({ score }) =>
    make("td", { className: "score" }, scoreText(score)),
  );
  const name = make("td", { className: "name" }, make("button", { title: row.id }, row.id));
  const verdict = make("td", {}, badge(row.verdict));
  const remarks = make("td", { className: "remarks", title: row.remarks }, row.remarks);
  return make("tr", { onclick: () => showStudent(row) }, name, ...scores, verdict, ...marks, remarks);
}

function drawGrid(): void {
  const words = byId<HTMLInputElement>("search").value.normalize().toLowerCase().split(/\s+/);
  const rows = data.rows.filter(
    (row) =>
      (view.filter?.test(row) ?? true) &&
      words.every((word) => `${row.id} ${row.verdict} ${row.remarks}`.toLowerCase().includes(word)),
  );
  const { key } = view;
  const collator = new Intl.Collator(undefined, { numeric: true });
  const compare = (a: string | number, b: string | number): number =>
    typeof a === "number" ? a - (b as number) : collator.compare(a, b as string);
  if (key) rows.sort((a, b) => compare(key(a), key(b)) * (view.descending ? -1 : 1));

  const scores =
    data.problems.length > 1 ? data.problems.map(({ id }, at) => heading(id, (row) => row.parts[at]!.score ?? -1)) : [];
  const headings = [
    heading("Student", (row) => row.id),
    ...scores,
    heading("Score", (row) => row.score ?? -1),
    heading("Verdict", (row) => row.verdict),
    ...cases.map(({ label, markOf }) => heading(label, markOf, "case")),
    heading("Notes", (row) => row.remarks),
  ];
  const head = make("tr", {}, ...headings);
  byId("grid").replaceChildren(make("thead", {}, head), make("tbody", {}, ...rows.slice(0, view.shown).map(drawRow)));
  byId("count").textContent = `${rows.length} of ${data.rows.length}`;
  Object.assign(byId("filter"), { hidden: !view.filter, textContent: `${view.filter?.label} ✕` });
  byId("more").hidden = rows.length <= view.shown;
}

const redrawing = (change: () => unknown) => (): void => {
  change();
  drawGrid();
};
byId("search").oninput = redrawing(() => Object.assign(view, { shown: PAGE_ROWS }));
byId("filter").onclick = redrawing(() => Object.assign(view, { filter: undefined }));
byId("more").onclick = redrawing(() => Object.assign(view, { shown: view.shown * 3 }));
drawSummary();
drawGrid();
