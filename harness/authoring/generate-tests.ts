import fs from "node:fs";
import path from "node:path";
import { LATEST_EDITION } from "../format/generate/context.js";
import { samplesOf } from "../problem/cases.js";
import { editionOf, testsFolder } from "../problem/manifest.js";
import type { Problem } from "../problem/types.js";
import type { LoadedFormat } from "../session/format/loaded-format.js";
import { InputError } from "../support/errors.js";
import { writeAtomically } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { mapInParallel } from "../support/parallel.js";
import { toPosix } from "../support/paths.js";
import { readText } from "../support/saved-text.js";
import { buildSolvers, checkOnSamples, computeAnswer } from "./answers.js";
import { produceInput } from "./produce.js";
import { listChanges, type Made } from "./test-files.js";

/** A case with more than this, input and answer together, is not committed. */
const LARGE_BYTES = 8192;

export interface Generation {
  problem: string;
  cases: { name: string; bytes: number; large: boolean; confirmed: boolean }[];
  /** Files below tests/ that were written or removed, or that would be. */
  changed: string[];
  /** Its tests follow an older plan, and `upgrade` would make them by the latest. */
  upgradable: boolean;
}

/** Makes a problem's tests from its format. Nothing is written unless all succeed, or at all with `check`. */
export async function generateTests(
  format: LoadedFormat,
  problem: Problem,
  options: { check?: boolean; upgrade?: boolean; onCase?: (name: string) => void },
): Promise<Generation> {
  const { session } = format;
  for (const sample of samplesOf(problem)) {
    const fault = await format.call("findFault", [readText(sample.input), { forgiving: true }]);
    if (fault) throw new InputError(`${sample.input}: ${fault.message}. Mend the sample or the format.`);
  }
  const solvers = await buildSolvers(session, problem, true);
  await checkOnSamples(session, problem, solvers);

  const edition = options.upgrade ? LATEST_EDITION : editionOf(problem.manifest);
  const sources = new Set([...format.built.inputs, ...solvers.reference.built.inputs]);
  const seen = new Set<string>();
  const inputs: { name: string; text: string }[] = [];
  for (const planned of await format.call("listCases", [edition, problem.seed])) {
    const { text, note, sources: more } = await produceInput(problem, format, planned);
    if (note) session.notice(`${problem.id}: the case "${planned.label}" ${note}.`);
    if (text === undefined) continue;
    for (const source of more) sources.add(source);
    const identity = `${planned.group} ${hashBytes(text)}`;
    if (!planned.isDefault || !seen.has(identity)) inputs.push({ name: planned.name, text });
    seen.add(identity);
  }
  const made = await mapInParallel(inputs, session.executor.jobs, async ({ name, text }): Promise<Made> => {
    options.onCase?.(name);
    const { answer, confirmed } = await computeAnswer(session, solvers, name, text);
    const input = Buffer.from(text);
    return { name, input, answer, confirmed, large: input.length + answer.length > LARGE_BYTES };
  });

  const changes = listChanges(
    problem.folder,
    made,
    { sources: [...sources], edition, seed: problem.seed },
    Boolean(options.check),
  );
  for (const [file, content] of options.check ? [] : changes) {
    if (content === null) fs.rmSync(file);
    else writeAtomically(file, content);
  }
  return {
    problem: problem.id,
    cases: made.map(({ name, input, large, confirmed }) => ({ name, bytes: input.length, large, confirmed })),
    changed: [...changes.keys()].map((file) => toPosix(path.relative(testsFolder(problem.folder), file))),
    upgradable: edition < LATEST_EDITION,
  };
}
