// A problem's statement as one page that works offline and prints well. Its maths is MathML, which needs no script or font.

import type { StatementSource } from "../../authoring/export/statements.js";
import type { ProblemSpec } from "../../judge/io/io.js";
import { allGroups, scoringOf } from "../../problem/groups.js";
import { InputError } from "../../support/errors.js";
import { formatDuration } from "../../support/units.js";
import { escapeMarkup } from "../junit.js";
import { markdownReader } from "./markdown.js";

export type ShownSample = { input: string; answer: string } | { dialogue: string };

const ENGLISH = {
  name: "English",
  time: "Time limit",
  memory: "Memory limit",
  sample: "Sample",
  input: "Input",
  answer: "Output",
  group: "Group",
  points: "Points",
  needs: "Needs",
  judge: "The judge says",
  solution: "Your program says",
  call: "Function",
  files: "Files",
};
const WORDS: Record<string, typeof ENGLISH> = {
  en: ENGLISH,
  ko: {
    name: "한국어",
    time: "시간 제한",
    memory: "메모리 제한",
    sample: "예제",
    input: "입력",
    answer: "출력",
    group: "서브태스크",
    points: "배점",
    needs: "선행 조건",
    judge: "채점기의 출력",
    solution: "프로그램의 출력",
    call: "함수",
    files: "파일",
  },
  ja: {
    name: "日本語",
    time: "実行時間制限",
    memory: "メモリ制限",
    sample: "例",
    input: "入力",
    answer: "出力",
    group: "小課題",
    points: "配点",
    needs: "前提",
    judge: "ジャッジの出力",
    solution: "プログラムの出力",
    call: "関数",
    files: "ファイル",
  },
};

const STYLE = `
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 16px/1.55 system-ui, sans-serif; color: #111; background: #fff; }
h1 { margin-bottom: 0.2em; } h2, h3 { margin-bottom: 0.3em; break-after: avoid; }
.limits { margin-top: 0; color: #555; } .limits span { margin-right: 1.5em; white-space: nowrap; }
nav a { margin-right: 1em; } img { max-width: 100%; }
pre { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; } article > pre { margin: 1em 0; padding: 0.6em; background: #f4f4f4; }
code, pre { font-family: ui-monospace, monospace; font-size: 0.95em; }
table { margin: 1em 0; border-collapse: collapse; } th, td { padding: 0.3em 0.7em; border: 1px solid #bbb; text-align: left; vertical-align: top; }
.sample { width: 100%; margin-top: 0; table-layout: fixed; break-inside: avoid; } th { background: #f4f4f4; }
.dialogue td { border-block: 0; padding-block: 0.1em; } .dialogue { border-bottom: 1px solid #bbb; }
math { font-size: 1.1em; } math[display="block"] { display: block math; margin: 0.8em 0; }
article + article { margin-top: 4em; border-top: 1px solid #bbb; }
@media print { body { max-width: none; margin: 0; font-size: 11pt; } nav { display: none; } article + article { margin: 0; border: 0; break-before: page; } }
@page { margin: 2cm; }
`;

const row = (tag: string, cells: string[]): string =>
  `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
/** A line break just after the tag is dropped, so one is put there. */
const pre = (text: string): string => `<pre>\n${escapeMarkup(text.replace(/\n$/, ""))}</pre>`;

function renderSample(sample: ShownSample, words: typeof ENGLISH): string {
  if (!("dialogue" in sample))
    return `<table class="sample">${row("th", [words.input, words.answer])}${row("td", [sample.input, sample.answer].map(pre))}</table>`;
  const turns = sample.dialogue
    .trimEnd()
    .split("\n")
    .map((line) => {
      const said = pre(line.replace(/^[<>] ?/, ""));
      return row("td", line.startsWith(">") ? ["", said] : [said, ""]);
    });
  return `<table class="sample dialogue">${row("th", [words.judge, words.solution])}${turns.join("")}</table>`;
}

function renderFacts({ limits, io }: ProblemSpec, words: typeof ENGLISH): string {
  const facts = [
    `${words.time}: ${formatDuration(limits.timeMs)}`,
    `${words.memory}: ${limits.memoryMiB} MiB`,
    io.kind === "function" ? `${words.call}: ${io.function.name}` : [],
    io.kind === "files" ? `${words.files}: ${[io.inputFile ?? [], io.outputFile ?? []].flat().join(", ")}` : [],
  ];
  return `<p class="limits">${facts
    .flat()
    .map((fact) => `<span>${escapeMarkup(fact)}</span>`)
    .join(" ")}</p>`;
}

function renderGroups(problem: ProblemSpec, words: typeof ENGLISH): string {
  const groups = allGroups(scoringOf(problem));
  const width = groups.some(({ dependsOn }) => dependsOn.length > 0) ? 3 : 2;
  const rows = groups.map(({ name, points, dependsOn }) =>
    row("td", [name, String(points), dependsOn.join(", ")].slice(0, width).map(escapeMarkup)),
  );
  return rows.length > 0
    ? `<table>${row("th", [words.group, words.points, words.needs].slice(0, width))}${rows.join("")}</table>`
    : "";
}

/** Throws InputError for a formula that is no LaTeX. */
export async function renderStatementPage(
  problem: ProblemSpec,
  statements: StatementSource[],
  samples: ShownSample[],
): Promise<string> {
  const { default: temml } = await import("temml");
  const reader = await markdownReader(({ tex, isDisplayed }) =>
    temml.renderToString(tex, { displayMode: isDisplayed, throwOnError: true }),
  );
  const articles = statements.map(({ language, title, markdown, images }) => {
    const words = WORDS[language] ?? ENGLISH;
    const asData = (whole: string, name: string): string => {
      const image = images.get(name);
      return image ? `src="data:${image.mediaType};base64,${image.bytes.toString("base64")}"` : whole;
    };
    let body: string;
    try {
      body = reader.parse(markdown, { async: false }).replace(/\bsrc=["']([^"']+)["']/g, asData);
    } catch (error) {
      throw new InputError(
        `The statement of ${problem.id} (${language}) has a formula that cannot be read: ${(error as Error).message
          .split("\nPlease report")[0]!
          .replace(/\s+/g, " ")
          .replace(/\u0332/g, "")
          .trim()}. Correct it, or write \\$ for a dollar sign.`,
      );
    }
    const shown = samples.map((sample, at) => `<h3>${words.sample} ${at + 1}</h3>${renderSample(sample, words)}`);
    return `<article id="${language}" lang="${language}">\n<h1>${escapeMarkup(title)}</h1>\n${renderFacts(problem, words)}\n${body}${renderGroups(problem, words)}${shown.join("\n")}\n</article>`;
  });
  const links = statements.map(({ language }) => `<a href="#${language}">${WORDS[language]?.name ?? language}</a>`);
  return `<!doctype html>
<html lang="${statements[0]!.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${escapeMarkup(statements[0]!.title)}</title>
<style>${STYLE}</style>
${links.length > 1 ? `<nav>${links.join("")}</nav>` : ""}
${articles.join("\n")}
</html>
`;
}
