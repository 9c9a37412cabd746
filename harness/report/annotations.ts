import path from "node:path";
import type { TestReport } from "../regress/test-all.js";
import { toPosix } from "../support/paths.js";
import { type Style, safe } from "./terminal.js";
import { renderBreach } from "./test-text.js";

const encode = (text: string, special: RegExp): string => safe(text).replace(special, encodeURIComponent);

/** GitHub Actions' workflow commands, which pin each broken expectation to its file. `checkout` is the repository's root. */
export function renderAnnotations(style: Style, report: TestReport, checkout: string, flags: string[]): string[] {
  const { root, solutions } = report;
  const failed = solutions.filter(({ status }) => status === "failed");
  return failed.map((result) => {
    const file = toPosix(path.relative(checkout, path.resolve(root, result.path)));
    const [name, title] = [file, `Expected ${result.expected}`].map((text) => encode(text, /[%\n:,]/g));
    const text = encode(renderBreach(style, root, result, flags).join("\n"), /[%\n]/g);
    return `::error file=${name},line=1,title=${title}::${text}`;
  });
}
