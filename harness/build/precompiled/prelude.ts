import { readIfSource } from "../dependencies.js";

/** White space, a comment, or a line that only tests or defines a macro. gcc itself checks that the header ignores it. */
const HARMLESS =
  /\s+|\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|#[ \t]*(?:define[ \t]+(?!__)|ifn?def\b|else\b|endif\b)(?:[^\r\n"/]|\/(?![*/]))*/y;
const INCLUDE = /^#[ \t]*include[ \t]*(<bits\/stdc\+\+\.h>|"bits\/stdc\+\+\.h")/;
/** It joins two lines, so that a comment or a directive may end elsewhere than it seems to. */
const SPLICE = /(\\|\?\?\/)[ \t]*[\r\n]/;
const LONGEST_PRELUDE = 64 * 1024;

/** Whether a source includes bits/stdc++.h before any code, pragma or other header could change what that means. */
export function startsWithHeader(file: string): boolean {
  const text = readIfSource(file).slice(0, LONGEST_PRELUDE);
  let end = 0;
  for (HARMLESS.lastIndex = 0; HARMLESS.test(text); ) end = HARMLESS.lastIndex;
  return INCLUDE.test(text.slice(end)) && !SPLICE.test(text.slice(0, end));
}
