// A statement as the LaTeX that a legacy package needs.

import type { Token, Tokens } from "marked";
import type { StatementSource } from "../../authoring/export/statements.js";
import { InputError } from "../../support/errors.js";
import { type Maths, markdownReader, splitMarkup } from "./markdown.js";

const [SUPERSCRIPTS, SUBSCRIPTS] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ", "₀₁₂₃₄₅₆₇₈₉₋₊ₙᵢⱼ"];
const SCRIPTED = "0123456789-+nij";
/** Signs that LaTeX's usual fonts have only as maths. */
const SIGNS: Record<string, string> = {
  ...{
    "≤": "\\le",
    "≥": "\\ge",
    "≠": "\\ne",
    "≈": "\\approx",
    "×": "\\times",
    "·": "\\cdot",
    "−": "-",
    "±": "\\pm",
    "…": "\\ldots",
  },
  ...{
    "⌊": "\\lfloor",
    "⌋": "\\rfloor",
    "⌈": "\\lceil",
    "⌉": "\\rceil",
    "→": "\\to",
    "←": "\\gets",
    "∞": "\\infty",
    "∈": "\\in",
  },
  ...{ "√": "\\surd", "⊕": "\\oplus", "∑": "\\sum", "∏": "\\prod", "≡": "\\equiv", "<": "<", ">": ">", "|": "|" },
  ...Object.fromEntries(
    "αalpha βbeta γgamma δdelta εvarepsilon θtheta λlambda μmu πpi σsigma φvarphi ωomega ΔDelta ΘTheta ΣSigma ΩOmega"
      .split(" ")
      .map((entry) => [entry[0], `\\${entry.slice(1)}`]),
  ),
};
const SPECIAL: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
};
const ENTITIES: Record<string, string> = {
  lt: "<",
  gt: ">",
  amp: "&",
  quot: '"',
  le: "≤",
  ge: "≥",
  times: "×",
  nbsp: " ",
};
const TAGS: Record<string, string> = {
  sup: "\\textsuperscript{",
  sub: "\\textsubscript{",
  b: "\\textbf{",
  strong: "\\textbf{",
  i: "\\emph{",
  em: "\\emph{",
  code: "\\texttt{",
  var: "\\emph{",
};
const ESCAPED = new RegExp(
  `([${SUPERSCRIPTS}]+)|([${SUBSCRIPTS}]+)|[\\\\~^#$%&_{}${Object.keys(SIGNS).join("")}]`,
  "g",
);

function escapeText(text: string): string {
  const plain = (run: string, table: string): string => [...run].map((sign) => SCRIPTED[table.indexOf(sign)]).join("");
  return text.replace(ESCAPED, (sign, above?: string, below?: string) => {
    if (above || below)
      return above ? `\\(^{${plain(above, SUPERSCRIPTS)}}\\)` : `\\(_{${plain(below!, SUBSCRIPTS)}}\\)`;
    return SIGNS[sign] ? `\\(${SIGNS[sign]}\\)` : (SPECIAL[sign] ?? `\\${sign}`);
  });
}

/** Commands that browsers' maths has and LaTeX lacks. */
const WEB_COMMANDS: Record<string, string> = {
  lt: "<",
  gt: ">",
  ...Object.fromEntries([..."NZQRC"].map((set) => [set, `\\mathbb{${set}}`])),
};

function renderMaths({ tex, isDisplayed }: Maths): string {
  const plain = tex
    .replace(/\\([A-Za-z]+|.)/g, (whole, name: string) =>
      Object.hasOwn(WEB_COMMANDS, name) ? WEB_COMMANDS[name]! : whole,
    )
    .replace(/[^\0-\x7f]/g, (sign) => (SIGNS[sign] ? `${SIGNS[sign]} ` : sign))
    // These start maths themselves, so within it they need their inner forms.
    .replace(/(\\(?:begin|end)\{(?:align|gather))\*?\}/g, "$1ed}")
    .replace(/\\(begin|end)\{equation\*?\}/g, "")
    .replace(/\n\s*\n/g, "\n");
  return isDisplayed ? `\\[${plain.trim()}\\]\n` : `$${plain}$`;
}

/** Those of the characters in some LaTeX that its usual fonts lack. */
export const lackingFont = (latex: string): string[] => [
  ...new Set(latex.match(/[^\0-\u017f\p{sc=Cyrillic}\u2013\u2014\u2018-\u201e]/gu)),
];

const environment = (name: string, body: string, options = ""): string =>
  `\\begin{${name}}${options}\n${body.trimEnd()}\n\\end{${name}}\n\n`;

function renderImage(name: string): string {
  if (!/\.(png|jpe?g)$/.test(name))
    throw new InputError(
      `The statement shows ${/^data:/.test(name) ? "an image written into its text" : `a ${name.replace(/.*\./, ".")} image`}, but a legacy package takes only files in PNG or JPEG. Convert it, or add --format 2025-09.`,
    );
  return environment("center", `\\includegraphics[width=0.6\\textwidth]{${name}}`);
}

function renderHtml(html: string): string {
  const parts = splitMarkup(html).map((text, at) => {
    if (at % 2 === 0) return escapeText(text);
    const [, closes, tag = "", rest = ""] = /<(\/?)(\w+)(.*)/s.exec(text)!;
    if (tag === "img") return renderImage(/src=["']([^"']+)/.exec(rest)?.[1] ?? "");
    return TAGS[tag] ? (closes ? "}" : TAGS[tag]) : /^(br|p|div|tr|li|details|summary)$/.test(tag) ? "\n\n" : " ";
  });
  return parts.join("");
}

function renderTable({ header, rows, align }: Tokens.Table): string {
  const line = (cells: Tokens.TableCell[]): string =>
    `${cells.map(({ tokens }) => renderAll(tokens).replace(/\s*\n\s*/g, " ")).join(" & ")} \\\\ \\hline\n`;
  return environment(
    "tabular",
    `\\hline\n${[header, ...rows].map(line).join("")}`,
    `{|${align.map((side) => side?.[0] ?? "l").join("|")}|}`,
  );
}

function renderToken(token: Token): string {
  const inner = "tokens" in token && token.tokens ? renderAll(token.tokens) : undefined;
  switch (token.type) {
    case "heading":
      return `\\${token.depth > 2 ? "sub" : ""}section*{${inner}}\n\n`;
    case "paragraph":
      return `${inner}\n\n`;
    case "strong":
    case "em":
      return `${TAGS[token.type]}${inner}}`;
    case "codespan":
      return `\\texttt{${escapeText(token.text).replaceAll("--", "-{}-")}}`;
    case "code":
      return environment("verbatim", token.text);
    case "blockquote":
      return environment("quote", inner!);
    case "list":
      return environment(
        token.ordered ? "enumerate" : "itemize",
        (token as Tokens.List).items.map(({ tokens }) => `\\item{} ${renderAll(tokens).trim()}\n`).join(""),
      );
    case "table":
      return renderTable(token as Tokens.Table);
    case "link":
      return token.text === token.href || !/^https?:/.test(token.href)
        ? inner!
        : `${inner}\\footnote{${escapeText(token.href)}}`;
    case "image":
      return renderImage(token.href);
    case "html":
      return renderHtml(token.text);
    case "maths":
      return renderMaths(token as Maths);
    case "br":
      return "\\\\\n";
    default:
      return (
        inner ??
        escapeText(
          ("text" in token ? token.text : "").replace(
            /&(\w+);/g,
            (whole: string, name: string) => ENTITIES[name] ?? whole,
          ),
        )
      );
  }
}

const renderAll = (tokens: Token[]): string => tokens.map(renderToken).join("");

/** Throws InputError. */
export async function renderLatex({ title, markdown }: StatementSource): Promise<string> {
  const body = renderAll((await markdownReader()).lexer(markdown));
  return `%% plainproblemname: ${title}\n\\problemname{${escapeText(title)}}\n\n${body.trimEnd()}\n`;
}
