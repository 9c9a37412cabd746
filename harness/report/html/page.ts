/// <reference lib="dom" />
// The script of report.html: its summary, and its table of students.
import { append } from "../../support/collections.js";
import { MARK_NAMES, type StudentRow } from "./data.js";
import { showCase, showPair, showStudent } from "./details.js";
import { badge, byId, data, make, scoreText } from "./elements.js";

const PAGE_ROWS = 150;
const MOST_BARS = 11;

const labelled = (id: string, name: string): string => (data.problems.length > 1 ? `${id}: ${name}` : name);
const cases = data.problems.flatMap((problem, at) =>
  problem.cases.map(({ name }, position) => ({
    label: labelled(problem.id, name),
    markOf: (row: StudentRow): string => row.parts[at]!.marks[position] ?? "",
    show: (row: StudentRow): void => showCase(row, at, position),
  })),
);
const groups = data.problems.flatMap((problem, at) =>
  problem.groups.map((name, position) => ({
    label: labelled(problem.id, name),
    scoreOf: (row: StudentRow): number | undefined => row.parts[at]!.groups?.[position],
  })),
);

const hasCourseIds = data.rows.some(({ courseId }) => courseId);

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

function barOf(label: string, share: number, figure: string, onclick: () => void): HTMLElement {
  const fill = make("span", { className: "fill" });
  fill.style.width = `${100 * share}%`;
  const parts = [
    make("span", { className: "label" }, label),
    make("span", { className: "track" }, fill),
    make("span", {}, figure),
  ];
  return make("button", { className: "bar", onclick }, ...parts);
}

/** A bar for each subset of the students. A click on one narrows the table to it. */
function drawBars(id: string, subsets: Subset[], empty = ""): void {
  const most = Math.max(1, ...subsets.map(({ count }) => count));
  const bars = subsets.map((subset) =>
    barOf(subset.label, subset.count / most, String(subset.count), () => narrow(subset)),
  );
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
    row.score === null || row.verdict === "absent" ? -1 : Math.floor((10 * row.score) / (data.maxScore || 1) + 1e-9);
  const tenths = Array.from({ length: 11 }, (_, tenth) =>
    counted(tenth === 10 ? "100%" : `${10 * tenth}–${10 * tenth + 9}%`, (row) => tenthOf(row) === tenth),
  );
  drawBars("distribution", tenths.reverse());

  const failures = cases.map(({ label, markOf }) => counted(label, (row) => !["", "A", "J"].includes(markOf(row))));
  drawBars("hardest", largest(failures.filter(({ count }) => count > 0)), "No case was failed.");

  drawBars("alike", largest(identicalFailures()), "No two students failed the same cases.");
}

/** Those who fail the same cases in the same way. Two groups that would read alike are told apart by a case. */
function identicalFailures(): Subset[] {
  const patternOf = (row: StudentRow): string => row.parts.map((part) => part.marks || part.verdict).join(" ");
  const byPattern = new Map<string, StudentRow[]>();
  for (const row of data.rows)
    if (row.parts.some(({ marks }) => /[^A]/.test(marks))) append(byPattern, patternOf(row), row);
  const shared = [...byPattern.values()]
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_BARS);
  const summaryOf = (row: StudentRow): string => {
    const failed = cases.filter(({ markOf }) => !["", "A"].includes(markOf(row)));
    return `${MARK_NAMES[failed[0]!.markOf(row)]} on ${failed.length} of ${cases.length}, first ${failed[0]!.label}`;
  };
  return shared.map((rows) => {
    const row = rows[0]!;
    const namesakes = shared
      .map(([first]) => first!)
      .filter((other) => other !== row && summaryOf(other) === summaryOf(row));
    const telling = new Set(
      namesakes.flatMap((other) => cases.find(({ markOf }) => markOf(other) !== markOf(row)) ?? []),
    );
    const details = [...telling].map(({ label, markOf }) => `${MARK_NAMES[markOf(row)] ?? "not run"} on ${label}`);
    return {
      label: [summaryOf(row), ...details].join("; "),
      test: (other) => rows.includes(other),
      count: rows.length,
    };
  });
}

function drawDecisions(): void {
  const items = data.decisions.map(({ student, problem, message, lines }) => {
    const row = data.rows.find(({ id }) => id === student);
    const name = row
      ? [
          make(
            "button",
            { onclick: () => showStudent(row) },
            data.problems.length > 1 && problem ? `${row.id}, ${problem}` : row.id,
          ),
          ": ",
        ]
      : [];
    return make("li", {}, ...name, `${message}.`, ...lines.map((line) => make("code", {}, line)));
  });
  const how = make(
    "p",
    {},
    "To settle one, put one of its lines in a file for --adjust, below the header",
    make("code", {}, data.header),
  );
  byId("decisions").append(make("ul", {}, ...items), how);
  byId("decisions").firstElementChild!.append(` (${items.length})`);
  byId("decisions").hidden = items.length === 0;
}

function drawSimilar(): void {
  const pairs = data.similar.map((pair) => {
    const label = `${pair.a} and ${pair.b}${data.problems.length > 1 ? `, on ${pair.problem}` : ""}`;
    return barOf(label, pair.similarity, `${Math.round(100 * pair.similarity)}%`, () => showPair(pair));
  });
  byId("similar").append(make("div", { className: "pairs" }, ...(pairs.length > 0 ? pairs : ["None was found."])));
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
  const marks = cases.map(({ label, markOf, show }) => {
    const onclick = (event: Event): void => {
      event.stopPropagation();
      show(row);
    };
    const verdict = MARK_NAMES[markOf(row)] ?? "";
    const title = `${label}: ${verdict || "not run"}`;
    return make("td", { className: `mark ${verdict}`, title, onclick }, verdict === "AC" ? "" : markOf(row));
  });
  const scores = (data.problems.length > 1 ? [...row.parts, row] : [row]).map(({ score }) =>
    make("td", { className: "score" }, scoreText(score)),
  );
  const name = make("td", { className: "name" }, make("button", { title: row.id }, row.id));
  const number = hasCourseIds ? [make("td", { className: "number" }, row.courseId ?? "")] : [];
  const ofGroups = groups.map(({ scoreOf }) => make("td", { className: "score group" }, String(scoreOf(row) ?? "")));
  const verdict = make("td", {}, badge(row.verdict));
  const remarks = make("td", { className: "remarks", title: row.remarks }, row.remarks);
  return make(
    "tr",
    { onclick: () => showStudent(row) },
    name,
    ...number,
    ...scores,
    verdict,
    ...ofGroups,
    ...marks,
    remarks,
  );
}

function drawGrid(): void {
  const words = byId<HTMLInputElement>("search").value.normalize().toLowerCase().split(/\s+/);
  const rows = data.rows.filter(
    (row) =>
      (view.filter?.test(row) ?? true) &&
      words.every((word) =>
        `${row.id} ${row.courseId ?? ""} ${row.verdict} ${row.remarks}`.toLowerCase().includes(word),
      ),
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
    ...(hasCourseIds ? [heading("Course id", (row) => row.courseId ?? "")] : []),
    ...scores,
    heading("Score", (row) => row.score ?? -1),
    heading("Verdict", (row) => row.verdict),
    ...groups.map(({ label, scoreOf }) => heading(label, (row) => scoreOf(row) ?? -1)),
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
drawDecisions();
drawSummary();
drawSimilar();
drawGrid();
