import path from "node:path";
import * as v from "valibot";
import { languageTable } from "../build/languages.js";
import { findByUrl } from "../problem/find-by-url.js";
import { readOwnProblem } from "../problem/locate.js";
import { fileName } from "../problem/schema.js";
import { solutionsOf } from "../problem/solutions.js";
import type { Sample } from "../problem/statement/samples.js";
import { Cache } from "../support/cache.js";
import { InputError } from "../support/errors.js";
import { isFile, statOf } from "../support/files.js";
import { readText } from "../support/saved-text.js";
import { freeName } from "../support/text.js";
import { idFrom } from "./import.js";
import { createProblem, placesFor } from "./incoming.js";
import { saveSamples } from "./save-case.js";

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
  folder: string;
  samples: number;
  /** How many of them it lacked. */
  added: number;
  /** False if it had a folder already. */
  isNew: boolean;
  /** The starter solution's path. */
  solution: string;
  /** What is left for the user to do. */
  note?: string;
}

/** Gives its samples to a problem that has a folder already. */
async function addToKnown(file: string, title: string, samples: Sample[]): Promise<Received> {
  const isSource = !/\.(md|json|yaml)$/.test(file);
  const problem = await readOwnProblem(isSource ? file : path.dirname(file), new Cache());
  const [first] = solutionsOf(problem, languageTable());
  const solution = isSource
    ? file
    : (problem.source ?? first?.file ?? path.join(problem.solutionsFolder ?? problem.folder, "solution.ts"));
  const added = saveSamples(problem, samples).length;
  return { id: problem.id, title, folder: problem.folder, samples: samples.length, added, isNew: false, solution };
}

/** Makes a problem from what the Competitive Companion extension posts. Its text is never trusted as a path. */
export async function receiveProblem(root: string, posted: unknown, template?: string): Promise<Received> {
  const parsed = v.safeParse(schema, posted);
  if (!parsed.success)
    throw new InputError(
      `The post is not a problem from Competitive Companion: "${v.getDotPath(parsed.issues[0]) ?? "it"}" is missing or malformed.`,
    );
  const { name: title, group: source, url, interactive, timeLimit, memoryLimit, tests } = parsed.output;
  const [inputFile, outputFile] = [parsed.output.input, parsed.output.output].map((stream) =>
    stream?.type === "file" && v.is(fileName, stream.fileName) ? stream.fileName : undefined,
  );

  const samples = tests.map(({ input, output }) => ({ input, answer: output }));
  const known = url && findByUrl(root, url);
  if (known) return addToKnown(known, title, interactive ? [] : samples);

  const folderOf = (id: string): string => placesFor(root, id).folder;
  const isThisProblem = (id: string): boolean => {
    const file = path.join(folderOf(id), "problem.json");
    return isFile(file) && [title, url ?? title].every((text) => readText(file).includes(JSON.stringify(text)));
  };
  const id = freeName(idFrom(title) || "problem", (name) => statOf(folderOf(name)) && !isThisProblem(name), "-");
  const received = { id, title, samples: interactive ? 0 : tests.length, ...placesFor(root, id, template) };
  if (statOf(folderOf(id))) return { ...received, added: 0, isNew: false };

  const limits = {
    timeLimit: (timeLimit ?? 0) >= 1 ? `${Math.round(timeLimit!)}ms` : undefined,
    memoryLimit: (memoryLimit ?? 0) > 0 ? memoryLimit! : undefined,
  };
  const settings = { title, source, url, ...limits, inputFile, outputFile, interactive: interactive || undefined };
  createProblem(root, id, { settings, samples }, template);
  const note = interactive ? "It is interactive: write its interactor.ts and a case before judging." : undefined;
  return { ...received, added: received.samples, isNew: true, note };
}
