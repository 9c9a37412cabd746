/** A glob as a regular expression's source. `*` stops at `/`, `{a,b}` is either, and a folder matches all in it. */
export function globSource(glob: string): string {
  const literal = glob.replace(/\/+$/, "").replace(/[.+?^$()|[\]\\]/g, "\\$&");
  const pattern = literal
    .replace(/\*+/g, "[^/]*")
    .replace(/\{([^{}]*)\}|[{}]/g, (brace, options?: string) =>
      options === undefined ? `\\${brace}` : `(?:${options.replaceAll(",", "|")})`,
    );
  return `^${pattern}(?:/|$)`;
}
