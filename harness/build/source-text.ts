// Just enough reading of a source to find a signature in it. A compiler would take far longer to load.

const SCRIPT_PROSE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[\s\S]|[^`\\])*`/g;
const PYTHON_PROSE = /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** The source with its comments and strings blanked, so that offsets stay. */
export const withoutCommentsAndStrings = (source: string): string => source.replace(SCRIPT_PROSE, blank);

/** The same for Python, but for short strings, which may be hints. */
export const pythonCode = (source: string): string =>
  source.replace(PYTHON_PROSE, (text) => (/^["'][\w[\] |]+["']$/.test(text) ? text : blank(text)));

/** The offset of the bracket that closes the one at `start`, or the end of the code. */
export function closingOf(code: string, start: number): number {
  let depth = 0;
  for (let at = start; at < code.length; at++) {
    if ("([{".includes(code[at]!)) depth++;
    else if (")]}".includes(code[at]!) && --depth === 0) return at;
  }
  return code.length;
}

/** The name and the written type of each parameter in a list such as `a: number[], b = 0`. */
export function splitParameters(list: string): { name: string; written?: string }[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of list.matchAll(/=>|[\s\S]/g)) {
    depth += Number("([{<".includes(token)) - Number(")]}>".includes(token));
    if (token === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.flatMap((part) => {
    const plain = part.replace(/\b(public|private|protected|readonly)\s/g, "").trim();
    const [, name, written] = /^(\[.*?\]|\{.*?\}|[^\s:=?]+)\??\s*(?::((?:=>|[^=])+))?/s.exec(plain) ?? [];
    return name ? [{ name, written }] : [];
  });
}
