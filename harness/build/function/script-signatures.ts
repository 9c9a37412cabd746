// Signatures in JavaScript and TypeScript, from types or from JSDoc.

import { escapeRegExp } from "../../support/text.js";
import { closingOf, splitParameters, withoutCommentsAndStrings } from "../source-text.js";
import type { Signature } from "./types.js";
import { guessType, valueTypeOf } from "./value-types.js";

/** Letters by their ranges, as a pattern with Unicode's classes takes a millisecond to compile. */
const LETTERS = String.raw`A-Za-z_$\u00aa-\u1fff\u3040-\ufdff`;
const NAME = `[${LETTERS}][${LETTERS}0-9]*`;
const GENERICS = String.raw`\s*(?:<[^(]{0,200}>\s*)?`;
const ASSIGNED = String.raw`\s*(?::[^=;\n]{1,200})?=\s*(?:async\b\s*)?(?:function\b[\s*]*(?:${NAME})?)?${GENERICS}`;
const DECLARATION = new RegExp(String.raw`\bfunction[\s*]+(${NAME})${GENERICS}\(`, "g");
const ASSIGNMENT = new RegExp(String.raw`(?<![\w$])(${NAME})${ASSIGNED}\(`, "y");
const KEYWORDS = /^(if|for|while|switch|catch|function|return|with)$/;

interface Source {
  text: string;
  code: string;
}

const all = (code: string, pattern: string): RegExpExecArray[] => [...code.matchAll(new RegExp(pattern, "gm"))];

/** A pattern that holds a name is compiled anew for each source. `needs` spares that where it cannot match. */
const allIf = (needs: RegExp, code: string, pattern: string): RegExpExecArray[] =>
  needs.test(code) ? all(code, pattern) : [];

/** The JSDoc just before `start`, or else any whose parameters have these names. */
function docFor({ text }: Source, start: number, names: string[]): { types: string[]; returns?: string } {
  const docs = [...text.matchAll(/\/\*\*[\s\S]*?\*\//g)].map(({ 0: doc, index }) => {
    const tags = [...doc.matchAll(/@param\s*\{(.*)\}\s*\[?([\w$]*)/g)];
    const isNext = index < start && /^[\w\s]{0,60}$/.test(text.slice(index + doc.length, start));
    const isNamesake = names.length > 0 && tags.map(([, , name]) => name).join() === names.join();
    return {
      types: tags.map(([, type]) => type!),
      returns: /@returns?\s*\{(.*?)\}/.exec(doc)?.[1],
      isNext,
      isNamesake,
    };
  });
  const tagged = docs.filter(({ types, returns }) => types.length > 0 || returns);
  return tagged.find(({ isNext }) => isNext) ?? tagged.find(({ isNamesake }) => isNamesake) ?? { types: [] };
}

/** Whether the body that follows `from` returns a value. The functions within it do not count. */
function hasReturnedValue({ text, code }: Source, from: number): boolean {
  const start = code.indexOf("{", from);
  if (start < 0) return false;
  let end = 0;
  const body = code.slice(start, closingOf(code, start));
  for (const { 0: found, index } of body.matchAll(/=>\s*\{|\b(?:function|class)\b[^{]*\{|\breturn\b/g)) {
    if (index < end) continue;
    if (found !== "return") end = closingOf(body, index + found.length - 1);
    else if (/^return[ \t]*[^\s;}/]/.test(text.slice(start + index, start + index + 80))) return true;
  }
  return false;
}

/** `found` ends at the bracket that opens the parameters. */
function readAt(source: Source, name: string, found: RegExpExecArray, offset = 0): Signature {
  const { code } = source;
  const open = offset + found.index + found[0].length - 1;
  const close = closingOf(code, open);
  const listed = splitParameters(code.slice(open + 1, close)).filter((parameter) => parameter.name !== "this");
  const doc = docFor(
    source,
    offset + found.index + found[0].search(/\S/),
    listed.map((parameter) => parameter.name),
  );
  const parameters = listed.map(({ name, written }, at) => {
    const type = valueTypeOf(written ?? doc.types[at]);
    return { name, type: type === "any" ? guessType(name, code) : type };
  });
  const returns = /^\s*:([^{=;\n]*)/.exec(code.slice(close + 1, close + 200))?.[1];
  const type = found[0].includes("*") ? "Generator" : valueTypeOf(returns ?? doc.returns);
  return { name, parameters, returns: type, returnsValue: hasReturnedValue(source, close) };
}

/** Each ends at the bracket that opens the parameters. */
function definitionsOf(name: string, code: string): RegExpExecArray[] {
  const found = [...code.matchAll(DECLARATION)];
  for (let at = code.indexOf(name); name && at >= 0; at = code.indexOf(name, at + name.length)) {
    ASSIGNMENT.lastIndex = at;
    const assignment = ASSIGNMENT.exec(code);
    if (assignment) found.push(assignment);
  }
  return found.filter(([, own]) => own === name).sort((a, b) => a.index - b.index);
}

/** Of several functions with one name, an outer one counts before an inner, and the one that says the most before others. */
function readFunction(source: Source, name: string): Signature | undefined {
  const word = escapeRegExp(name);
  const { code } = source;
  const found = definitionsOf(name, code);
  const outer = found.filter(({ index }) => !/\s/.test(code[code.lastIndexOf("\n", index) + 1]!));
  const signatures = (outer.length > 0 ? outer : found.slice(0, 1)).slice(0, 20).map((at) => readAt(source, name, at));
  const [[, only] = []] = allIf(
    /=\s*(async\s+)?[^\s=()]+\s*=>/,
    code,
    String.raw`(?<![\w$])${word}\s*=\s*(?:async\s+)?(${NAME})\s*=>`,
  );
  if (only) signatures.push({ name, parameters: [{ name: only, type: guessType(only, code) }], returns: "any" });
  return signatures.find(({ returns }) => returns !== "any") ?? signatures.at(-1);
}

/** The constructor, under the class's name, and then the methods. */
function readClass(source: Source, name: string): Signature[] {
  const word = escapeRegExp(name);
  const { code } = source;
  const found = allIf(/\bclass\b/, code, String.raw`(?:\bclass\s+${word}(?![\w$])|\b${word}\s*=\s*class\b)[^{]*\{`).at(
    -1,
  );
  if (!found) return [];
  const start = found.index + found[0].length;
  const body = code.slice(start, closingOf(code, start - 1));
  const methods: Signature[] = [];
  let end = 0;
  for (const at of all(body, String.raw`(?<![\w$.#])(${NAME})(?:${ASSIGNED}|${GENERICS})\(`)) {
    const close = closingOf(body, at.index + at[0].length - 1);
    const opening = at.index >= end && /^\s*(:[^{;]*)?(=>\s*)?\{/.exec(body.slice(close + 1, close + 200));
    if (!opening || KEYWORDS.test(at[1]!)) continue;
    methods.push(readAt(source, at[1] === "constructor" ? name : at[1]!, at, start));
    end = closingOf(body, close + opening[0].length);
  }
  const made = methods.find((method) => method.name === name) ?? { name, parameters: [], returns: "any" };
  return [made, ...methods.filter((method) => method !== made)];
}

/** That of the function or constructor with this name, and then those of its methods. Empty if none is found. */
export function readScriptSignatures(text: string, name: string): Signature[] {
  const source = { text, code: withoutCommentsAndStrings(text) };
  const inSolution = readClass(source, "Solution").find((method) => method.name === name);
  const [own = readFunction(source, name) ?? inSolution, ...methods] = readClass(source, name);
  const added = allIf(
    /\.prototype\./,
    source.code,
    String.raw`\b${escapeRegExp(name)}\.prototype\.(${NAME})${ASSIGNED}\(`,
  );
  return own ? [own, ...methods, ...added.map((at) => readAt(source, at[1]!, at))] : [];
}

/** The functions and classes that it defines at the start of a line, and the methods of a class Solution. */
export function scriptFunctionsIn(text: string): string[] {
  const code = withoutCommentsAndStrings(text);
  const declared = String.raw`(?:async\s+)?(?:function\s*\*?|class\s)\s*(${NAME})`;
  const assigned = String.raw`(?:(?:var|let|const)\s+|(?:module\.)?exports\.)?(${NAME})\s*(?::[^=;\n]+)?=\s*(?:async\b\s*)?(?:function\b|class\b|(?:\([^;{]*\)[^=;\n]*|${NAME}\s*)=>)`;
  const names = all(code, String.raw`^ ?(?:export\s+(?:default\s+)?)?(?:${declared}|${assigned})`).map(
    ([, first, second]) => first ?? second!,
  );
  const methods = readClass({ text, code }, "Solution").slice(1);
  return [...new Set([...names, ...methods.map((method) => method.name)])];
}
