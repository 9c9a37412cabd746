// Makes a problem of what a site gave: a post of Competitive Companion, or a statement.

import fs from "node:fs";
import path from "node:path";
import type { ProblemSettings } from "../problem/schema.js";
import { classOf } from "../problem/statement/examples.js";
import type { Sample } from "../problem/statement/samples.js";
import { casesIn, parseStatement, type Statement } from "../problem/statement/statement.js";
import { findWorkspace, isWorkspace } from "../problem/workspace.js";
import { InputError } from "../support/errors.js";
import { isFile } from "../support/files.js";
import { createFolder } from "./import.js";
import { checkId, problemJson, writeNewFiles } from "./scaffold.js";

export interface Incoming {
  settings: ProblemSettings;
  samples: Sample[];
  statement?: string;
  /** The names of its function's parameters. */
  parameters?: string[];
}

function starter({ settings, parameters }: Incoming): string {
  return settings.function
    ? `function ${settings.function}(${parameters?.join(", ") ?? ""}) {}\n`
    : stdinStarter(settings);
}

export function stdinStarter({ inputFile, outputFile }: Pick<ProblemSettings, "inputFile" | "outputFile">): string {
  const print = outputFile
    ? `writeFileSync(${JSON.stringify(outputFile)}, \`\${next()}\\n\`);`
    : "console.log(next());";
  return `import { readFileSync${outputFile ? ", writeFileSync" : ""} } from "node:fs";

const tokens = readFileSync(${inputFile ? JSON.stringify(inputFile) : 0}, "utf8").trim().split(/\\s+/);
let position = 0;
const next = (): string => tokens[position++] ?? "";

${print}
`;
}

/** The workspace, or else the folder itself. */
export function rootFor(folder: string): string {
  const workspace = findWorkspace(folder);
  return workspace && isWorkspace(workspace) ? workspace : folder;
}

export function checkedTemplate(file: string): string {
  if (isFile(file)) return file;
  throw new InputError(`${file}: no such file. Give --template a source file.`);
}

/** Outside a workspace, a problem is a folder that holds its solutions too. */
export function placesFor(root: string, id: string, template?: string): { folder: string; solution: string } {
  const name = `solution${template ? path.extname(template) : ".ts"}`;
  if (!isWorkspace(root)) return { folder: path.join(root, id), solution: path.join(root, id, name) };
  return { folder: path.join(root, "problems", id), solution: path.join(root, "solutions", id, name) };
}

/** Returns the files written, with the solution last. */
export function createProblem(root: string, id: string, incoming: Incoming, template?: string): string[] {
  const { settings, samples, statement } = incoming;
  const { folder, solution } = placesFor(root, id, template);
  checkId(id, folder);
  const files: Record<string, string> = {
    "problem.json": problemJson(root, settings),
    ...(statement && { "statement.md": statement }),
  };
  // An interactive problem's samples are two halves of a dialogue, and not cases.
  const [stem, given, wanted] = settings.interactive ? ["dialogues", "judge", "solution"] : ["samples", "in", "ans"];
  for (const [at, { input, answer }] of samples.entries())
    Object.assign(files, { [`${stem}/${at + 1}.${given}`]: input, [`${stem}/${at + 1}.${wanted}`]: answer });
  const start = template ? fs.readFileSync(template) : starter(incoming);
  createFolder(folder, (draft) => writeNewFiles(draft, files));
  writeNewFiles(path.dirname(solution), { [path.basename(solution)]: start });
  return [...Object.keys(files).map((name) => path.join(folder, name)), solution];
}

/** `label` says where the text is from. Throws InputError if it has no samples. */
export function statementWithSamples(text: string, label: string): Statement {
  const statement = parseStatement(text);
  if (casesIn(statement).length > 0) return statement;
  throw new InputError(
    `${label}: no samples were found. Give the whole page, with its headings such as "Sample Input 1", "예제 입력 1", or "Input" and "Output" below "Examples".`,
  );
}

/** `called` names the function, if the statement turns out to be of one. */
export function incomingFrom(statement: Statement, called: string): Incoming {
  const { title, url, timeMs, memoryMiB, compare, interactive, examples, text } = statement;
  const example = examples.find((it) => it !== undefined);
  const limits = { timeLimit: timeMs && `${timeMs}ms`, memoryLimit: memoryMiB };
  const settings = {
    title,
    url,
    ...limits,
    compare,
    interactive: interactive || undefined,
    function: example && (classOf(example) ?? called),
  };
  return {
    settings,
    samples: casesIn(statement),
    statement: `${text.trim()}\n`,
    parameters: example?.names.filter((name) => /^[A-Za-z_]\w*$/.test(name)),
  };
}
