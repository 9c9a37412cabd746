// Splits a statement at its headings, in English, Korean or Japanese. In pasted text, a heading is a line like any other.

export type SectionKind = "input" | "output" | "constraints" | "sampleInput" | "sampleOutput" | "examples" | "other";

export interface Section {
  kind: SectionKind;
  heading: string;
  lines: string[];
}

const HEADINGS: [SectionKind, RegExp][] = [
  ["sampleInput", /^((sample|example) input|input example|예제 ?입력|입력 ?(예시|예제|예|#)|入力例) ?#?\d*$/i],
  ["sampleOutput", /^((sample|example) output|output example|예제 ?출력|출력 ?(예시|예제|예|#)|出力例) ?#?\d*$/i],
  ["input", /^(input( format| specification| ?#?\d+)?|입력( ?형식)?|入力(形式)?)$/i],
  ["output", /^(output( format| specification| ?#?\d+)?|출력( ?형식)?|出力(形式)?)$/i],
  ["constraints", /^(constraints?|제한 ?(사항|조건)?|制約)$/i],
  ["examples", /^((examples?|samples?)( ?#?\d+)?|입출력 ?(예|예시|예제)|예제( ?입출력)?)$/i],
  [
    "other",
    /^(notes?|hints?|explanation|problem statement|scoring|interaction|follow.up|문제( 설명)?|힌트|노트|출처|알고리즘 분류|시간 제한|메모리 제한|채점.*|입출력 예 설명|問題文)$/i,
  ],
];

export const isFence = (line: string): boolean => /^\s*(```|~~~)/.test(line);

/** What is left of a line without Markdown's marks and the label of a button beside it. */
const bareHeading = (line: string): string => line.replace(/^[\s#*[]+|(\s*(copy|복사))*[\s*:\]]*$/gi, "");

/** A pasted sample may itself have a line such as "input" or "# #". */
function isPartOfSample(kind: SectionKind, heading: string, sections: Section[]): boolean {
  const { kind: current, lines } = sections.at(-1)!;
  if (!current.startsWith("sample") || lines.some(isFence)) return false;
  const first = sections.find((section) => section.kind === kind);
  const isOdd = first !== undefined && first.heading.replace(/\d+/, "") !== heading.replace(/\d+/, "");
  if (current === "sampleInput") return kind !== "sampleOutput" || isOdd;
  return kind === "sampleOutput" || (kind === "sampleInput" && isOdd);
}

/** The first section is what comes before any heading. */
export function sectionsOf(text: string): Section[] {
  const sections: Section[] = [{ kind: "other", heading: "", lines: [] }];
  let fenced = false;
  let inExamples = false;
  for (const line of text.split("\n")) {
    if (isFence(line)) fenced = !fenced;
    const isMarked = /^#{1,6} /.test(line);
    const heading = fenced || line.length > (isMarked ? 300 : 40) ? "" : bareHeading(line);
    let kind = heading ? HEADINGS.find(([, pattern]) => pattern.test(heading))?.[0] : undefined;

    // Codeforces heads its samples "Input" and "Output" too.
    if (inExamples && (kind === "input" || kind === "output")) kind = kind === "input" ? "sampleInput" : "sampleOutput";
    if (!kind && heading && isMarked) kind = "other";
    if (!kind || isPartOfSample(kind, heading, sections)) {
      sections.at(-1)!.lines.push(line);
      continue;
    }
    inExamples ||= kind === "examples";
    sections.push({ kind, heading, lines: [] });
  }
  return sections;
}
