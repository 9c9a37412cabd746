// Markdown with maths, for a statement's page and for its LaTeX.

import type { Marked, TokenizerAndRendererExtension } from "marked";

/** A dollar sign with a blank on its inner side, or a digit after its end, is money. */
const MATHS = /^(?:\$\$([\s\S]+?)\$\$|\\\[([\s\S]+?)\\\]|\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)|\\\((.+?)\\\))/;

/** The HTML that a statement may use. Anything else in angle brackets is text, such as `vector<int>` or `a<b and c>d`. */
const MARKUP =
  /(<\/?(?:a|b|i|u|s|em|strong|su[bp]|br|hr|p|div|span|center|img|pre|code|tt|var|kbd|small|blockquote|details|summary|figure|figcaption|[uo]l|li|h[1-6]|table|thead|tbody|t[rhd])(?:\s+(?:src|href|alt|title|width|height|align|style|class|colspan|rowspan|border)=(?:"[^"]*"|'[^']*'|[\w%]+))*\s*\/?>)/i;

/** Markup at the odd places, and text at the even ones. */
export const splitMarkup = (html: string): string[] => html.split(MARKUP);

export interface Maths {
  type: "maths";
  raw: string;
  tex: string;
  isDisplayed: boolean;
}

/** Its tokens include `Maths`, which `render` turns into HTML. */
export async function markdownReader(render = ({ raw }: Maths): string => raw): Promise<Marked> {
  const maths = (level: "block" | "inline"): TokenizerAndRendererExtension => ({
    name: "maths",
    level,
    start: (source) => (level === "inline" ? /\$|\\[([]/.exec(source)?.index : undefined),
    tokenizer: (source): Maths | undefined => {
      const [raw, dollars, brackets, ...inline] = MATHS.exec(source) ?? [];
      const displayed = dollars ?? brackets;
      if (!raw || (level === "block" && !(displayed && /^ *(\n|$)/.test(source.slice(raw.length))))) return undefined;
      return { type: "maths", raw, tex: displayed ?? inline.find(Boolean)!, isDisplayed: Boolean(displayed) };
    },
    renderer: (token) => render(token as Maths),
  });
  const { Marked } = await import("marked");
  const html = ({ text }: { text: string }): string =>
    splitMarkup(text)
      .map((part, at) => (at % 2 ? part : part.replaceAll("<", "&lt;")))
      .join("");
  return new Marked({ extensions: [maths("block"), maths("inline")], renderer: { html } });
}
