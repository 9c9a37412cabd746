/// <reference lib="dom" />
// The script of report.html. Students' text only ever becomes text nodes.
import { MARK_NAMES, type ProblemPart, type ReportData, type StudentRow } from "./data.js";

const PAGE_ROWS = 150;
const LISTED = 8;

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

const view = {
  filter: undefined as { label: string; test: (row: StudentRow) => boolean } | undefined,
  key: undefined as ((row: StudentRow) => string | number) | undefined,
  sortedBy: "",
  descending: false,
  shown: PAGE_ROWS,
};

function narrow(label: string, test: (row: StudentRow) => boolean): void {
  Object.assign(view, { filter: { label, test }, shown: PAGE_ROWS });
  drawGrid();
  byId("students").scrollIntoView();
}

const scoreText = (score: number | null): string => (score === null ? "not graded" : String(score));
const badge = (verdict: string): HTMLElement => make("span", { className: `verdict ${verdict}` }, verdict);

function bar(label: string, count: number, most: number, test: (row: StudentRow) => boolean): HTMLElement {
  const fill = make("span", { className: "fill" });
  fill.style.width = `${(100 * count) / Math.max(most, 1)}%`;
  const parts = [
    make("span", { className: "label", title: label }, label),
    make("span", { className: "track" }, fill),
    make("span", {}, String(count)),
  ];
  return make("button", { className: "bar", onclick: () => narrow(label, test) }, ...parts);
}

function drawBars(
  id: string,
  bars: [label: string, test: (row: StudentRow) => boolean, count: number][],
  empty: string,
): void {
  const most = Math.max(...bars.map(([, , count]) => count));
  byId(id).append(...(bars.length > 0 ? bars.map(([label, test, count]) => bar(label, count, most, test)) : [empty]));
}

function drawSummary(): void {
  const counted = (label: string, test: (row: StudentRow) => boolean): [string, typeof test, number] => [
    label,
    test,
    data.rows.filter(test).length,
  ];
  const tenthOf = (row: StudentRow): number =>
    row.score === null ? -1 : Math.floor((10 * row.score) / (data.maxScore || 1) + 1e-9);
  const tenths = Array.from({ length: 11 }, (_, tenth) =>
    counted(tenth === 10 ? "100%" : `${10 * tenth}–${10 * tenth + 9}%`, (row) => tenthOf(row) === tenth),
  );
  drawBars("distribution", tenths.reverse(), "");

  const failures = cases.map(({ label, markOf }) => counted(label, (row) => !["", "A", "J"].includes(markOf(row))));
  drawBars(
    "hardest",
    failures
      .filter(([, , count]) => count > 0)
      .sort((a, b) => b[2] - a[2])
      .slice(0, 11),
    "No case was failed.",
  );

  const patternOf = (row: StudentRow): string => row.parts.map((part) => part.marks || part.verdict).join(" ");
  const groups = new Map<string, StudentRow[]>();
  for (const row of data.rows)
    if (row.verdict !== "AC" && !groups.get(patternOf(row))?.push(row)) groups.set(patternOf(row), [row]);
  const describe = (row: StudentRow): string => {
    const failed = cases.filter(({ markOf }) => !["", "A"].includes(markOf(row)));
    return failed.length > 0
      ? `${row.verdict} on ${failed.length} of ${cases.length}, first ${failed[0]!.label}`
      : `${row.verdict}, no case run`;
  };
  const largest = [...groups].sort((a, b) => b[1].length - a[1].length).slice(0, LISTED + 3);
  drawBars(
    "alike",
    largest.map(([pattern, rows]) => [describe(rows[0]!), (row) => patternOf(row) === pattern, rows.length]),
    "Nobody failed.",
  );
}

function showPart(part: ProblemPart, title: string): HTMLElement[] {
  const diffLine = (line: string): HTMLElement =>
    make(
      "span",
      { className: { "-": "expected", "+": "actual" }[/^ {2}([-+]) +\d+ │/.exec(line)?.[1] ?? ""] ?? "" },
      `${line}\n`,
    );
  const sources = Object.entries(data.sources[part.source ?? -1] ?? {});
  return [
    make("h3", {}, `${title}: ${scoreText(part.score)} `, badge(part.verdict)),
    ...(part.failure === undefined
      ? []
      : [make("pre", { className: "failure" }, ...data.failures[part.failure]!.split("\n").map(diffLine))]),
    ...sources.flatMap(([name, text]) => [
      make("h4", {}, sources.length === 1 ? (part.file ?? name) : name),
      make(
        "pre",
        { className: "source" },
        ...text
          .trimEnd()
          .split("\n")
          .map((line) => make("span", {}, `${line}\n`)),
      ),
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
  return make(
    "th",
    { className, ariaSort: view.sortedBy === label ? order : null },
    make("button", { onclick, title: label }, label),
  );
}

function drawRow(row: StudentRow): HTMLElement {
  const marks = cases.map(({ label, markOf }) => {
    const verdict = MARK_NAMES[markOf(row)] ?? "";
    return make(
      "td",
      { className: `mark ${verdict}`, title: `${label}: ${verdict || "not run"}` },
      verdict === "AC" ? "" : markOf(row),
    );
  });
  const scores = (data.problems.length > 1 ? [...row.parts, row] : [row]).map(({ score }) =>
    make("td", { className: "score" }, scoreText(score)),
  );
  const name = make("td", { className: "name" }, make("button", { title: row.id }, row.id));
  return make(
    "tr",
    { onclick: () => showStudent(row) },
    name,
    ...scores,
    make("td", {}, badge(row.verdict)),
    ...marks,
    make("td", { className: "remarks", title: row.remarks }, row.remarks),
  );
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
  ];
  const head = make(
    "tr",
    {},
    ...headings,
    ...cases.map(({ label, markOf }) => heading(label, markOf, "case")),
    heading("Notes", (row) => row.remarks),
  );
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
