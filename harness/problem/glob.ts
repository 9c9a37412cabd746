import type Picomatch from "picomatch";
import { loadLibrary } from "../support/installation.js";

/** A glob as a regular expression's source. Only `*` and `{a,b}` are special, and a folder matches all in it. */
export function globSource(glob: string): string {
  const pattern = glob
    .replace(/\/+$/, "")
    .replace(/\*+/g, "*")
    .replace(/\{[^}]*\}/g, (choices) => choices.replace(/\s*([{,}])\s*/g, "$1"))
    .replace(/[?()[\]\\!+@|"^$]/g, "\\$&");
  return loadLibrary<typeof Picomatch>("picomatch").makeRe(`${pattern}{,/**}`, { dot: true }).source;
}
