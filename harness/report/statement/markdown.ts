// Markdown with maths, for a statement's page and for its LaTeX.

import type { Marked, TokenizerAndRendererExtension } from "marked";

/** A dollar sign with a blank on its inner side, or a digit after its end, is money. */
const MATHS = /^(?:\$\$([\s\S]+?)\$\$|\\\[([\s\S]+?)\\\]|\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)|\\\((.+?)\\\))/;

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
  return new Marked({ extensions: [maths("block"), maths("inline")] });
}
