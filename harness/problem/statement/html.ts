// A statement's HTML as Markdown-like text, so that one reader serves saved pages, READMEs and pasted text.

import { Parser } from "htmlparser2";

const BLOCKS = /^(p|div|section|article|ul|ol|li|hr|table|blockquote|dl|dt|dd|title|h[1-6])$/;
const HIDDEN_TAGS = /^(style|button|nav|footer|svg|select|textarea|noscript|mjx-math)$/;
/** Buttons, and the drawn form of a formula, whose source is kept in another element. */
const HIDDEN_CLASSES = /(^|\s)(btn|input-output-copier|katex-html|MathJax(_Preview|_Display|_CHTML|_SVG)?)(\s|$)/;
const MARKS: Record<string, [open: string, close: string]> = {
  sup: ["^{", "}"],
  sub: ["_{", "}"],
  q: ['"', '"'],
  annotation: ["$", "$"],
  script: ["$", "$"],
};

export const looksLikeHtml = (text: string): boolean => /<\/(p|pre|h[1-6]|div|li|table)>/i.test(text);

function isHidden(tag: string, attributes: Record<string, string>, hasEnglish: boolean): boolean {
  const { class: classes = "", type = "" } = attributes;
  if (tag === "script") return !type.startsWith("math/tex");
  // MathML repeats the formula that its annotation, or the text after it, holds.
  if (tag === "mrow" || tag === "mjx-assistive-mml") return true;
  return HIDDEN_TAGS.test(tag) || HIDDEN_CLASSES.test(classes) || (hasEnglish && /\blang-ja\b/.test(classes));
}

/** Headings start with #, `pre` is fenced, and each cell of a table's row follows a tab. A link's address is kept in `links`. */
export function textOfHtml(html: string): { text: string; links: string[] } {
  const hasEnglish = html.includes("lang-en");
  const links: string[] = [];
  const open: string[] = [];
  let hiddenFrom = Infinity;
  let text = "";
  let atLineStart = true;
  const write = (piece: string): void => {
    text += piece;
    if (piece) atLineStart = piece.endsWith("\n");
  };
  const inCell = (): boolean => open.includes("td") || open.includes("th");
  const endLine = (): void => write(atLineStart || inCell() ? "" : "\n");
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (open.length < hiddenFrom && isHidden(tag, attributes, hasEnglish)) hiddenFrom = open.length;
      if (open.length < hiddenFrom) {
        const link = attributes.property === "og:url" ? attributes.content : attributes.href;
        if (link) links.push(link);
        if (BLOCKS.test(tag) || tag === "pre" || tag === "tr") endLine();
        if (tag === "br") write(inCell() ? " " : "\n");
        else if (tag === "pre" && !inCell()) write("```\n");
        else if (tag === "td" || tag === "th") write("\t");
        else write(/^(h[1-6]|title)$/.test(tag) ? "# " : (MARKS[tag]?.[0] ?? ""));
      }
      open.push(tag);
    },
    onclosetag(tag) {
      open.pop();
      if (open.length === hiddenFrom) hiddenFrom = Infinity;
      else if (open.length < hiddenFrom) {
        if (BLOCKS.test(tag) || tag === "pre" || tag === "tr") endLine();
        write(tag === "pre" && !inCell() ? "```\n" : (MARKS[tag]?.[1] ?? ""));
      }
    },
    oncomment(comment) {
      links.push(...(/saved from url=\(\d+\)(\S+)/.exec(comment)?.slice(1) ?? []));
    },
    ontext(piece) {
      if (open.length > hiddenFrom) return;
      // Outside any element, a README is Markdown.
      if (open.length === 0) write(piece);
      else if (open.includes("pre") && !inCell()) write(text.endsWith("```\n") ? piece.replace(/^\n/, "") : piece);
      else if (!/^(table|thead|tbody|tr)$/.test(open.at(-1)!))
        write((atLineStart ? piece.trimStart() : piece).replace(/[ \t]*[\n\t]\s*/g, " "));
    },
  });
  parser.end(html);
  return { text, links };
}
