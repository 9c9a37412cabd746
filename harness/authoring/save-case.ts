import path from "node:path";
import { findCaseFiles } from "../problem/case-files.js";
import type { Sample } from "../problem/statement/samples.js";
import type { Problem, SavedCase } from "../problem/types.js";
import { InputError } from "../support/errors.js";
import { isFile, statOf, writeAtomically } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { readText } from "../support/saved-text.js";

/** Adds those that the problem lacks. Returns their inputs' paths. */
export function saveSamples(problem: Problem, samples: Sample[]): string[] {
  const known = new Set(problem.cases.flatMap(({ input }) => (isFile(input) ? readText(input).trim() : [])));
  const isNative = !problem.source && !problem.solutions && isFile(path.join(problem.folder, "problem.json"));
  const stemOf = (number: number): string =>
    isNative
      ? path.join(problem.folder, "samples", String(number))
      : path.join(problem.ownCasesFolder, `sample-${number}`);
  // Samples that are read from a statement give way to files, so all of them become files.
  const lacking = samples.some(({ input }) => !known.has(input.trim()));
  const stored = new Set(
    findCaseFiles(path.dirname(stemOf(1))).flatMap(({ input }) => (input ? readText(input).trim() : [])),
  );
  const isStated = problem.source && problem.cases.some(({ name }) => name.startsWith("sample/"));
  return samples
    .filter(({ input }) => lacking && !(isStated ? stored : known).has(input.trim()))
    .map(({ input, answer }) => {
      let number = 1;
      while ([".in", ".ans", ".out"].some((ending) => statOf(stemOf(number) + ending))) number++;
      writeAtomically(`${stemOf(number)}.ans`, answer);
      writeAtomically(`${stemOf(number)}.in`, input);
      return `${stemOf(number)}.in`;
    });
}

/** Adds a case to the user's own, as `<stem>-<hash>` unless it is given a name. The same input makes one case;
 * with `insist`, it is an error if that has another answer. */
export function saveCase(
  problem: Problem,
  input: string,
  answer: string,
  naming: { stem: string; name?: string; insist?: boolean },
): SavedCase {
  const folder = problem.ownCasesFolder;
  const holds = (file: string, text: string): boolean => readText(file).trimEnd() === text.trimEnd();
  const known = findCaseFiles(folder).find((files) => files.input && files.answer && holds(files.input, input));
  if (known && naming.insist && !holds(known.answer!, answer)) {
    throw new InputError(
      `${known.answer!}: this input is saved already, with another answer. Edit that file to change it.`,
    );
  }
  if (known) return { file: known.input!, isNew: false };
  const stem = path.join(folder, naming.name ?? `${naming.stem}-${hashBytes(input).slice(0, 8)}`);
  if (naming.name && (statOf(`${stem}.in`) || statOf(`${stem}.ans`))) {
    throw new InputError(`${stem}.in: a different case has this name. Choose another.`);
  }
  writeAtomically(`${stem}.ans`, answer);
  writeAtomically(`${stem}.in`, input);
  return { file: `${stem}.in`, isNew: true };
}
