// A statement's formulas, in LaTeX, in HTML's text or typed by hand, in one plain spelling.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** In order: a later rule may rely on an earlier one. */
const SPELLINGS: [RegExp, string | ((found: string, ...groups: string[]) => string)][] = [
  [/[⁰¹²³⁴-⁹]+/g, (digits) => `^{${[...digits].map((digit) => SUPERSCRIPTS.indexOf(digit)).join("")}}`],
  // A copy from a page has 2⋅105 for 2⋅10⁵.
  [/(?<=\d[⋅×·]10)([2-9]|1\d)\b/g, "^{$1}"],
  [/\\+([_#%])/g, "$1"],
  [/(?<=\d)(\\[,;! ]|\\thinspace ?|\{,\}|,| )(?=000\b)|(?<=\b\d{1,3})(,|\\,|\{,\})(?=\d{3}\b)/g, ""],
  [/\\(?:h|v)?(?:space|phantom)\*?\{[^}]*\}|\\(?:q?quad|thinspace|[,;:! \\])|~/g, " "],
  [/\\(?:(?:text|math)[a-z]*|operatorname|boldsymbol)\s*\{([^{}]*)\}/g, "$1"],
  [/\{\\(?:rm|it|tt|bf)\s*([^{}]*)\}|\\rm\s*\{([^{}]*)\}/g, "$1$2"],
  [
    /\\(?:left|right|[bB]igg?[lr]?|displaystyle|limits|rm|[lr]floor)(?![a-z])|\\[()[\]]|\$|\*\*(?=\p{L})|(?<=\p{L})\*\*|`/gu,
    "",
  ],
  [/\\[dt]?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*\{([^{}]*)\}/g, "(($1)/($2))"],
  [/\\le(?:q|qq|qslant)?(?![a-z])|<=|[≦⩽]/g, "≤"],
  [/\\ge(?:q|qq|qslant)?(?![a-z])|>=|[≧⩾]/g, "≥"],
  [/\\lt(?![a-z])|＜/g, "<"],
  [/\\gt(?![a-z])|＞/g, ">"],
  [/\\neq?(?![a-z])|\\not\s*=|!=/g, "≠"],
  [/==/g, "="],
  [/\\[lcvd]?dots[cb]?|\.{2,}|[⋯⋮︙‥]|・{3}/g, " … "],
  [/\\(?:times|cdot)(?![a-z])|[×·⋅]|(?<=\d) ?x ?(?=10\^)/g, "*"],
  [/\\[lr]?vert(?![a-z])|[∣｜]/g, "|"],
  [/\\sum|∑/g, "Σ"],
  [/[−–]/g, "-"],
  [/\b([fg])\(([\w +-]+)\)/g, "$1_{$2}"],
  [
    /([\w{}]+) *(?:\\in|∈) *(?:\\?\{|\\lbrace|\[) *(-?\d+) *,(?:[\d, …]*,)? *(\d+) *(?:\\?\}|\\rbrace|\])/g,
    "$2 ≤ $1 ≤ $3",
  ],
  [/\\([a-zA-Z]+)/g, "$1"],
  [/(?<=[\w}]) *([_^]) *(?=[\w{])/g, "$1"],
  [/\b(\d+)e(\d+)\b/g, "$1*10^{$2}"],
];

export function plainMaths(text: string): string {
  return SPELLINGS.reduce((plain, [pattern, spelling]) => plain.replace(pattern, spelling as string), text);
}
