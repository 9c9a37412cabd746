// The examples of a function problem: LeetCode's "Input: a = 1, b = 2", and the tables of Programmers.

import { isListOfCalls, type Json, parseJson } from "../../support/json-values.js";
import type { Section } from "./sections.js";

/** Each value is one line of JSON. */
export interface Example {
  /** Of the arguments, where the statement gives them. */
  names: string[];
  values: string[];
  answer: string;
  /** The argument whose first elements are the answer, as in "2, nums = [1,2,_]". */
  inPlace?: string;
}

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const TOKEN = new RegExp(String.raw`\s*(${STRING}|[[\]{},:]|[^\s[\]{},:"']+)`, "y");

/** The value that starts at `from`, as one line of JSON, and where it ends. Undefined if it is not JSON. */
function readValue(text: string, from: number): { json: string; end: number } | undefined {
  let [json, depth] = ["", 0];
  TOKEN.lastIndex = from;
  do {
    const token = TOKEN.exec(text)?.[1];
    if (!token) return undefined;
    depth += Number(token === "[" || token === "{") - Number(token === "]" || token === "}");
    if (token[0] === "'") json += JSON.stringify(token.slice(1, -1));
    else json += /^(True|False)$/.test(token) ? token.toLowerCase() : token;
  } while (depth > 0);
  try {
    parseJson(json);
    return { json, end: TOKEN.lastIndex };
  } catch {
    return undefined;
  }
}

function readWholeValue(text: string): string | undefined {
  const value = readValue(text, 0);
  return value && !text.slice(value.end).trim() ? value.json : undefined;
}

function readArguments(text: string): Pick<Example, "names" | "values"> | undefined {
  const [names, values]: [string[], string[]] = [[], []];
  for (let rest = text; /[^\s,.;]/.test(rest); ) {
    const [lead, name] = /^[\s,]*(?:([\w$]+)\s*[=:])?/.exec(rest)!;
    const value = readValue(rest, lead.length);
    if (!value) return undefined;
    if (name) names.push(name);
    values.push(value.json);
    rest = rest.slice(value.end);
  }
  return { names, values };
}

function readAnswer(text: string): Pick<Example, "answer" | "inPlace"> | undefined {
  const [, inPlace, kept] = /^\s*\d+,\s*(\w+)\s*=\s*(\[.*\])/.exec(text) ?? [];
  const value = readValue(kept?.replace(/,?\s*_/g, "") ?? text, 0);
  return value && (kept || /^[ .]*(\n|$|\/\/|\()/.test(text.slice(value.end)))
    ? { answer: value.json, inPlace }
    : undefined;
}

const LABELLED = /^[ *]*Input\b[ *]*:?\**([\s\S]*?)^[ *]*Output\b[ *]*:?\**(?=([\s\S]{0,20000}))/gm;

/** An example that is not JSON is undefined. */
export function readLabelledExamples(text: string): (Example | undefined)[] {
  // The site reads such digits as binary, in every example.
  if (/Input\W+\w+ = 0[01]{7}/.test(text)) return [undefined];
  return [...text.replace(/^```.*\n?/gm, "").matchAll(LABELLED)].map(([, input, output]) => {
    const [given, wanted] = [readArguments(input!), readAnswer(output!)];
    return given && wanted && { ...given, ...wanted };
  });
}

function readCell(cell: string): string | undefined {
  const bare = cell.trim().replace(/^`|`$/g, "");
  return readWholeValue(
    /^-?\d{1,3}(,\d{3})+$/.test(bare) ? bare.replaceAll(",", "") : bare.replace(/^[“”]|[“”]$/g, '"'),
  );
}

/** The first table under the heading of the examples has a column for each argument, and the answer last. */
export function readTabledExamples(sections: Section[]): (Example | undefined)[] {
  const lines =
    sections.find(({ kind, lines }) => kind === "examples" && lines.some((line) => line.includes("\t")))?.lines ?? [];
  const rest = lines.slice(lines.findIndex((line) => line.includes("\t")));
  const end = rest.findIndex((line) => !line.includes("\t"));
  const [head = [], ...rows] = (end < 0 ? rest : rest.slice(0, end)).map((row) => row.replace(/^\t/, "").split("\t"));
  return rows.map((row) => {
    const cells = row.flatMap((cell) => readCell(cell) ?? []);
    if (cells.length !== head.length) return undefined;
    return { names: head.slice(0, -1).map((name) => name.trim()), values: cells.slice(0, -1), answer: cells.at(-1)! };
  });
}

/** The name of the class that an example calls, if it is a list of calls. */
export function classOf({ values }: Example): string | undefined {
  const parsed: Json[] = values.length === 2 && values[0]!.startsWith('["') ? values.map(parseJson) : [];
  return isListOfCalls(parsed) && /^[A-Z]\w*$/.test(parsed[0][0]!) ? parsed[0][0] : undefined;
}
