import picomatch from "picomatch";

/** A glob as a regular expression's source. Only `*` and `{a,b}` are special, and a folder matches all in it. */
export function globSource(glob: string): string {
  const pattern = glob
    .replace(/\/+$/, "")
    .replace(/\*+/g, "*")
    .replace(/[?()[\]\\!+@|"^$]/g, "\\$&");
  return picomatch.makeRe(`${pattern}{,/**}`, { dot: true }).source;
}
