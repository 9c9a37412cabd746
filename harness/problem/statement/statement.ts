// Reads a statement: a saved page, a README, Markdown, or text that was copied from a page.

import { withFormulasJoined } from "./copied-maths.js";
import { type Example, readLabelledExamples, readTabledExamples } from "./examples.js";
import { type Header, readHeader } from "./header.js";
import { looksLikeHtml, textOfHtml } from "./html.js";
import { type OutputRules, readOutputRules } from "./output-rules.js";
import { readSamples, type Sample } from "./samples.js";
import { type SectionKind, sectionsOf } from "./sections.js";

export interface Statement extends Header, OutputRules {
  /** All of it, as Markdown. */
  text: string;
  /** The text of those sections. */
  input: string;
  constraints: string;
  /** Of a problem that reads stdin. */
  samples: Sample[];
  /** Of a function problem. One that is not JSON is undefined. */
  examples: (Example | undefined)[];
}

export function parseStatement(saved: string): Statement {
  const page = looksLikeHtml(saved) ? textOfHtml(saved) : { text: withFormulasJoined(saved), links: [] };
  const text = page.text
    .normalize()
    .replace(/[\u00a0\u2000-\u200a\u202f]/g, " ")
    .replace(/[\u200b\ufeff]/g, "");
  const sections = sectionsOf(text);
  const header = readHeader(text, page.links);
  const isLeetCode = header.url?.includes("leetcode") ?? /^\W*Input\W*:\W*\w+ = |^\["[A-Z]\w+", ?"/m.test(text);
  const samples = isLeetCode ? [] : readSamples(sections);
  const examples = isLeetCode ? readLabelledExamples(text) : samples.length > 0 ? [] : readTabledExamples(sections);
  const textOf = (wanted: SectionKind): string =>
    sections
      .flatMap(({ kind, lines }) => (kind === wanted ? lines : []))
      .join("\n")
      .trim();
  const words = readOutputRules(text, textOf("output"), examples.length > 0);
  return { ...header, ...words, text, input: textOf("input"), constraints: textOf("constraints"), samples, examples };
}

/** Its samples or examples, as the text of cases. */
export function casesIn({ samples, examples }: Statement): Sample[] {
  const lines = (values: string[]): string => values.map((value) => `${value}\n`).join("");
  const calls = examples.flatMap((example) =>
    example ? { input: lines(example.values), answer: lines([example.answer]) } : [],
  );
  return [...samples, ...calls];
}
