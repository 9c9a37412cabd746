import path from "node:path";
import * as v from "valibot";
import { fileName } from "../problem/schema.js";
import { InputError } from "../support/errors.js";
import { isFile, statOf } from "../support/files.js";
import { readText } from "../support/saved-text.js";
import { createProblemFolder, idFrom } from "./import.js";
import { problemJson, writeNewFiles } from "./scaffold.js";

const stream = v.optional(v.object({ type: v.string(), fileName: v.optional(v.string()) }));
const schema = v.object({
  name: v.pipe(v.string(), v.maxLength(500)),
  group: v.optional(v.string()),
  url: v.optional(v.string()),
  interactive: v.optional(v.boolean()),
  timeLimit: v.nullish(v.number()),
  memoryLimit: v.nullish(v.number()),
  tests: v.pipe(v.array(v.object({ input: v.string(), output: v.string() })), v.maxLength(1000)),
  input: stream,
  output: stream,
});

export interface Received {
  id: string;
  title: string;
  samples: number;
  /** False if the workspace had it already, in which case nothing was written. */
  isNew: boolean;
  /** The starter solution's path. */
  solution: string;
  /** What is left for the user to do. */
  note?: string;
}

function starter(inputFile: string | undefined, outputFile: string | undefined): string {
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

/** Makes a problem from what the Competitive Companion extension posts. Its text is never trusted as a path. */
export function receiveProblem(workspace: string, posted: unknown): Received {
  const parsed = v.safeParse(schema, posted);
  if (!parsed.success)
    throw new InputError(
      `The post is not a problem from Competitive Companion: "${v.getDotPath(parsed.issues[0]) ?? "it"}" is missing or malformed.`,
    );
  const { name: title, group: source, url, interactive, timeLimit, memoryLimit, tests } = parsed.output;
  const [inputFile, outputFile] = [parsed.output.input, parsed.output.output].map((stream) =>
    stream?.type === "file" && v.is(fileName, stream.fileName) ? stream.fileName : undefined,
  );

  const folderOf = (id: string): string => path.join(workspace, "problems", id);
  const isThisProblem = (id: string): boolean => {
    const file = path.join(folderOf(id), "problem.json");
    return isFile(file) && [title, url ?? title].every((text) => readText(file).includes(JSON.stringify(text)));
  };
  const base = idFrom(title) || "problem";
  let id = base;
  for (let copy = 2; statOf(folderOf(id)) && !isThisProblem(id); copy++) id = `${base}-${copy}`;
  const solution = `solutions/${id}/solution.ts`;
  const received = { id, title, samples: interactive ? 0 : tests.length, solution: path.join(workspace, solution) };
  if (statOf(folderOf(id))) return { ...received, isNew: false };

  const limits = {
    timeLimit: (timeLimit ?? 0) >= 1 ? `${Math.round(timeLimit!)}ms` : undefined,
    memoryLimit: (memoryLimit ?? 0) > 0 ? memoryLimit : undefined,
  };
  const settings = { title, source, url, ...limits, inputFile, outputFile, interactive: interactive || undefined };
  const files: Record<string, string> = { "problem.json": problemJson(workspace, settings) };
  // An interactive problem's samples are two halves of a dialogue, and not cases.
  const [stem, given, wanted] = interactive ? ["dialogues", "judge", "solution"] : ["samples", "in", "ans"];
  for (const [at, { input, output }] of tests.entries())
    Object.assign(files, { [`${stem}/${at + 1}.${given}`]: input, [`${stem}/${at + 1}.${wanted}`]: output });
  createProblemFolder(workspace, id, (draft) => writeNewFiles(draft, files));
  writeNewFiles(workspace, { [solution]: starter(inputFile, outputFile) });
  const note = interactive ? "It is interactive: write its interactor.ts and a case before judging." : undefined;
  return { ...received, isNew: true, note };
}
