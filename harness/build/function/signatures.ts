import { readText } from "../../support/saved-text.js";
import { didYouMean } from "../../support/suggest.js";
import { escapeRegExp, listFirst } from "../../support/text.js";
import { pythonCode, withoutCommentsAndStrings } from "../source-text.js";
import { pythonFunctionsIn, readPythonSignatures } from "./python-signatures.js";
import { readScriptSignatures, scriptFunctionsIn } from "./script-signatures.js";
import type { Signature } from "./types.js";

const isPython = (file: string): boolean => /\.py3?$/i.test(file);
const isScript = (file: string): boolean => /\.[cm]?[jt]s$/i.test(file);

/** What a source says of the function or class with this name. Empty in a language whose functions cannot be called. */
export function readSignatures(file: string, name: string): Signature[] {
  if (isPython(file)) return readPythonSignatures(readText(file), name);
  return isScript(file) ? readScriptSignatures(readText(file), name) : [];
}

/** The names that could be given to --function for this source. */
export function functionsIn(file: string): string[] {
  const names = isPython(file)
    ? pythonFunctionsIn(readText(file))
    : isScript(file)
      ? scriptFunctionsIn(readText(file))
      : [];
  return names.filter((name) => !/^(ListNode|TreeNode|Solution)$/.test(name));
}

/** Those that nothing else in a source calls, unless it reads its input itself. One of them is likely to be the solution. */
export function uncalledFunctionsIn(file: string): string[] {
  const names = functionsIn(file);
  if (names.length === 0) return [];
  const code = (isPython(file) ? pythonCode : withoutCommentsAndStrings)(readText(file));
  if (/\b(stdin|readFileSync|readline)\b|\b(input|open)\(/.test(code)) return [];
  // A definition goes on until the next line that is indented no further.
  const blocks = code.split(isPython(file) && /^class Solution/m.test(code) ? /^(?=[ \t]{0,4}\w)/m : /^(?=[\w$])/m);
  const isCalled = (name: string): boolean =>
    blocks.some((block) => {
      const [head = "", ...body] = block.split("\n");
      const word = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`);
      return !word.test(head) && word.test(body.join("\n"));
    });
  return names.filter((name) => !isCalled(name));
}

/** The compile error for a source that lacks the problem's function. */
export function describeMissing(file: string, name: string): string {
  const found = functionsIn(file);
  const instead = found.length > 0 ? `It defines ${listFirst(found, 8)}.` : "It defines no function.";
  const remedy = found.length > 0 ? `Name yours ${name}, outside any other function.` : `Add ${name}.`;
  const likely = didYouMean(name, found).replace(
    /Did you mean (".*")\?/,
    `Rename $1 to ${name.replaceAll("$", "$$$$")}.`,
  );
  return `${file}: there is no function or class "${name}", which the problem calls. ${instead}${likely || ` ${remedy}`}`;
}

/** LeetCode gives a linked list a second value: the place that its last node leads back to. */
export const takesCyclePosition = (parameters: { type?: string }[], values: unknown[]): boolean =>
  parameters.length === 1 && parameters[0]!.type === "ListNode" && values.length === 2;

export const isVariadic = (parameters: { name: string }[]): boolean =>
  parameters.some(({ name }) => /^[.*]/.test(name));
