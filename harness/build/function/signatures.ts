import { readText } from "../../support/saved-text.js";
import { didYouMean } from "../../support/suggest.js";
import { listFirst } from "../../support/text.js";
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
  const names = isPython(file) ? pythonFunctionsIn(readText(file)) : isScript(file) ? scriptFunctionsIn(readText(file)) : [];
  return names.filter((name) => !/^(ListNode|TreeNode|Solution)$/.test(name));
}

/** The compile error for a source that lacks the problem's function. */
export function describeMissing(file: string, name: string): string {
  const found = functionsIn(file);
  const instead = found.length > 0 ? `It defines ${listFirst(found, 8)}.` : "It defines no function.";
  const remedy = found.length > 0 ? `Name yours ${name}, outside any other function.` : `Add ${name}.`;
  const likely = didYouMean(name, found).replace(/Did you mean (".*")\?/, `Rename $1 to ${name.replaceAll("$", "$$$$")}.`);
  return `${file}: there is no function or class "${name}", which the problem calls. ${instead}${likely || ` ${remedy}`}`;
}
