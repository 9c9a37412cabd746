// The samples of a problem that reads stdin.

import { isFence, type Section } from "./sections.js";

export interface Sample {
  input: string;
  answer: string;
}

const isProse = (line: string): boolean =>
  /[가-힣]{2}[.:]\s*$|[。．：]\s*$|[\u3040-\u309f]/.test(line) ||
  (/[.:]\s*$/.test(line) && (line.match(/\p{L}{2,}/gu)?.length ?? 0) >= 3);

/** A sentence that a formula has broken off. */
const isBrokenOff = (line: string): boolean => /^[A-Z][a-z]*,?( \S+)* $/.test(line) && !/^(Yes|No|Case)\b/.test(line);

const FOOTER = /^(Codeforces \(c\)|Rule$|Copyright Since|ルール$)/;

function textOf(lines: string[]): string {
  const text = lines.join("\n").replace(/^\n+|\n\s*$|^\s+$/g, "");
  return text && `${text}\n`;
}

/** What each fence holds. */
function fencedBlocks(lines: string[]): string[] {
  const fences = lines.flatMap((line, at) => (isFence(line) ? [at] : []));
  return fences.flatMap((from, at) => (at % 2 ? [] : [textOf(lines.slice(from + 1, fences[at + 1]))]));
}

/** In pasted text nothing marks where an answer ends, so it ends where sentences start. */
function sampleIn({ kind, lines }: Section): string {
  const [fenced] = fencedBlocks(lines);
  if (fenced !== undefined) return fenced;
  const body = lines.slice(
    Math.max(
      0,
      lines.findIndex((line) => !/^\s*(copy|복사)?\s*$/i.test(line)),
    ),
  );
  if (kind === "sampleInput") return textOf(body);
  const isAfter = (line: string): boolean => isProse(line) || isBrokenOff(line);
  // Where the answer itself is in sentences, only a blank line can end it.
  const end = body.findIndex((line) => FOOTER.test(line) || (isAfter(body[0]!) ? line === "" : isAfter(line)));
  return textOf(end < 0 ? body : body.slice(0, end));
}

export function readSamples(sections: Section[]): Sample[] {
  const samples = sections.flatMap((section, at) => {
    const next = sections[at + 1];
    if (section.kind !== "sampleInput" || next?.kind !== "sampleOutput") return [];
    return { input: sampleIn(section), answer: sampleIn(next) };
  });
  // A page in two languages has each sample twice.
  return [...new Map(samples.map((sample) => [sample.input, sample])).values()];
}
