// Signatures in Python, from hints or from a docstring's `:type` lines.

import { closingOf, pythonCode, splitParameters } from "../source-text.js";
import type { Signature } from "./types.js";
import { guessType, valueTypeOf } from "./value-types.js";

const DEFINITION = /^([ \t]*)(?:class[ \t]+([\p{L}\p{N}_]+)|(?:async[ \t]+)?def[ \t]+([\p{L}\p{N}_]+)[ \t]*\()/gmu;

/** A function at the top level, or a method. A class is listed as a function too, with no parameters. */
interface Definition extends Signature {
  owner?: string;
}

/** Whether the body that follows `from` returns a value. The functions within it do not count. */
function hasReturnedValue(code: string, from: number): boolean {
  const [, ...lines] = code.slice(from).split("\n");
  let own: number | undefined;
  let inner = Infinity;
  for (const line of lines) {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > inner) continue;
    own ??= indent;
    if (indent < own) break;
    inner = /^\s*(async\s+)?(def|class)\b/.test(line) ? indent : Infinity;
    if (inner === Infinity && /\breturn\b\s*(?!None\b)\S/.test(line)) return true;
  }
  return false;
}

function readAt(text: string, code: string, name: string, open: number): Signature {
  const close = closingOf(code, open);
  const [rest = "", returns] = /^\s*(?:->([^:]*))?:/.exec(code.slice(close + 1, close + 200)) ?? [];
  const doc = /^\s*("""|'{3})[\s\S]*?\1/.exec(text.slice(close + 1 + rest.length))?.[0] ?? "";
  const types = new Map([...doc.matchAll(/:type (\w+):(.*)/g)].map(([, parameter, type]) => [parameter, type]));
  const listed = splitParameters(code.slice(open + 1, close)).filter(({ name }) => !/^(self|cls|[*/])$/.test(name));
  const parameters = listed.map(({ name, written }) => {
    const type = valueTypeOf(written ?? types.get(name));
    return { name, type: type === "any" ? guessType(name, code) : type };
  });
  const type = valueTypeOf(returns ?? /:rtype: *(\S+)/.exec(doc)?.[1]);
  return { name, parameters, returns: type, returnsValue: hasReturnedValue(code, close) };
}

function definitionsIn(text: string): Definition[] {
  const code = pythonCode(text);
  const definitions: Definition[] = [];
  let owner: string | undefined;
  let methodIndent: string | undefined;
  for (const { 0: start, 1: indent, 2: className, 3: name, index } of code.matchAll(DEFINITION)) {
    if (!indent) [owner, methodIndent] = [className, undefined];
    else methodIndent ??= indent;
    if (className && !indent) definitions.push({ name: className, parameters: [], returns: "any" });
    if (name && (!indent || (owner && indent === methodIndent)))
      definitions.push({ ...readAt(text, code, name, index + start.length - 1), owner });
  }
  return definitions;
}

/** That of the function or constructor with this name, and then those of its methods. Empty if none is found. */
export function readPythonSignatures(text: string, name: string): Signature[] {
  const definitions = definitionsIn(text).reverse();
  const within = (wanted: string | undefined): Signature[] =>
    definitions.flatMap(({ owner, ...signature }) => (owner === wanted ? [signature] : []));
  const own = [...within("Solution"), ...within(undefined)].find((signature) => signature.name === name);
  const methods = within(name);
  const { parameters } = methods.find((method) => method.name === "__init__") ?? own ?? {};
  return own ? [{ ...own, parameters: parameters! }, ...methods.filter((method) => !method.name.startsWith("_"))] : [];
}

/** The functions and classes at its top level, and the methods of a class Solution. */
export function pythonFunctionsIn(text: string): string[] {
  const definitions = definitionsIn(text).filter(
    ({ owner = "Solution", name }) => owner === "Solution" && name[0] !== "_",
  );
  return [...new Set(definitions.map(({ name }) => name))];
}
