import path from "node:path";
import type { TestReport } from "../regress/test-all.js";
import { toPosix } from "../support/paths.js";
import { type Style, safe } from "./terminal.js";
import { renderBreach } from "./test-text.js";

const encode = (text: string, special: RegExp): string => safe(text).replace(special, encodeURIComponent);

/** GitHub Actions' workflow commands, which pin each broken expectation to its file. `checkout` is the repository's root. */
export function renderAnnotations(
  style: Style,
  { root, solutions }: TestReport,
  checkout: string,
  flags: string[],
): string[] {
  return solutions
    .filter(({ status }) => status === "failed")
    .map((result) => {
      const file = toPosix(path.relative(checkout, path.resolve(root, result.path)));
      const properties = Object.entries({ file, line: "1", title: `Expected ${result.expected}` }).map(
        ([key, value]) => `${key}=${encode(value, /[%\n:,]/g)}`,
      );
      return `::error ${properties.join(",")}::${encode(renderBreach(style, root, result, flags).join("\n"), /[%\n]/g)}`;
    });
}
