import path from "node:path";
import { mapValues } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { isFile, listFiles, sortNaturally } from "../support/files.js";
import type { Case } from "./types.js";

type Role = "input" | "answer";

const INPUT_WORD = "inputs?|in";
const ANSWER_WORD = "outputs?|out|answers?|ans|expected(?:[-_ ]?outputs?)?";
const roleOf = (word: string): Role => (/^in/i.test(word) ? "input" : "answer");

const BY_EXTENSION = new RegExp(`^(.*)\\.(${INPUT_WORD}|${ANSWER_WORD}|a|sol)(?:\\.txt)?$`, "i");
const BY_FOLDER = new RegExp(`^(.*/|)(${INPUT_WORD}|${ANSWER_WORD})/(.*)$`, "i");
const BY_WORD = new RegExp(
  `^(.*[^a-z]|)(${INPUT_WORD}|${ANSWER_WORD})((?:[^a-z/.][^/.]*|\\.\\d+)?)(?:\\.txt|\\.dat)?$`,
  "i",
);

/** What a file's path says that it is, and the name that it shares with its partner. */
function classify(file: string, all: Set<string>, hasInputFolder: boolean): { role: Role; name: string } | undefined {
  const inFolder = BY_FOLDER.exec(file);
  if (inFolder) {
    // An out/ folder with no in/ beside it holds a compiler's output, and not answers.
    if (!hasInputFolder) return undefined;
    const rest = inFolder[3]!;
    const name = classify(rest, new Set(), false)?.name ?? rest.replace(/\.txt$/i, "");
    return { role: roleOf(inFolder[2]!), name: inFolder[1] + name };
  }
  const byExtension = BY_EXTENSION.exec(file);
  if (byExtension) return { role: roleOf(byExtension[2]!), name: byExtension[1]! };
  if (all.has(`${file}.a`.toLowerCase())) return { role: "input", name: file };
  const byWord = BY_WORD.exec(file);
  if (byWord) {
    const name = `${byWord[1]!.replace(/[-_ .]$/, "")}${byWord[3]}`.replace(/(^|\/)[-_ .]+/, "$1").replace(/\/$/, "");
    return { role: roleOf(byWord[2]!), name: name || "1" };
  }
  return /(^|\/)\d+$/.test(file) ? { role: "input", name: file } : undefined;
}

export interface CaseFiles {
  name: string;
  input?: string;
  answer?: string;
}

/** Pairs up the files below a folder, in any of the usual namings, in natural order. */
export const findCaseFiles = (folder: string): CaseFiles[] => pairCaseFiles(folder, listFiles(folder));

/** The same for these files, which are named from that folder. */
export function pairCaseFiles(folder: string, files: string[]): CaseFiles[] {
  const all = new Set(files.map((file) => file.toLowerCase()));
  const hasInputFolder = files.some((file) => roleOf(BY_FOLDER.exec(file)?.[2] ?? "") === "input");
  const pairs = new Map<string, CaseFiles>();
  for (const file of files) {
    const found = classify(file, all, hasInputFolder);
    if (!found) continue;
    const key = found.name.toLowerCase().normalize();
    const pair = pairs.get(key) ?? { name: found.name };
    pairs.set(key, pair);
    const full = path.join(folder, file);
    const duplicate = pair[found.role];
    // Where there are both, 1.ans is the answer, and 1.out is an output that a program left behind.
    const ranked = duplicate && [duplicate, full].filter((candidate) => /\.(ans|a)$/i.test(candidate));
    if (duplicate && !(ranked?.length === 1 && [duplicate, full].some((candidate) => /\.out$/i.test(candidate)))) {
      throw new InputError(
        `${duplicate} and ${full} are both the ${found.role} of case ${found.name}. Remove or rename one.`,
      );
    }
    pair[found.role] = ranked ? ranked[0] : full;
    if (found.role === "input") pair.name = found.name;
  }
  return sortNaturally([...pairs.values()], (pair) => pair.name);
}

/** The cases below a folder. Half a case is an error: judging without it could accept a wrong solution.
 * An interactor needs no answer, so with `answerless` the input stands in for it.
 */
export function readCases(
  folder: string,
  kind: Case["kind"],
  prefix: string,
  { except, answerless }: { except?: Set<string>; answerless?: boolean } = {},
): Case[] {
  const cases: Case[] = [];
  for (const { name, input, answer = answerless ? input : undefined } of findCaseFiles(folder)) {
    if (except?.has(name)) continue;
    // a.out is a compiled program, and not an answer.
    if (!input && path.basename(answer!) === "a.out") continue;
    cases.push(completeCase({ name: prefix + name, input, answer }, kind));
  }
  return cases;
}

export function completeCase({ name, input, answer }: CaseFiles, kind: Case["kind"]): Case {
  if (!input) throw new InputError(`${answer!}: this answer has no input file. Add the input, or remove the answer.`);
  if (!answer)
    throw new InputError(
      `${input}: this input has no answer file. Add one, such as ${path.basename(name)}.ans, or remove the input.`,
    );
  const broken = [input, answer].find((file) => !isFile(file));
  if (broken) throw new InputError(`${broken}: this is a broken link or not a regular file. Replace it.`);
  return { name, input, answer, kind };
}

/** The same case with the path of each of its files replaced. */
export function mapCaseFiles(testCase: Case, replace: (file: string) => string): Case {
  const { input, answer, files } = testCase;
  const extras = files && mapValues(files, (file) => replace(file));
  return { ...testCase, input: replace(input), answer: replace(answer), files: extras };
}
