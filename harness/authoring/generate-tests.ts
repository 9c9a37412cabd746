import fs from "node:fs";
import path from "node:path";
import type { Builder } from "../build/builder.js";
import { planCases } from "../format/plan.js";
import { Evaluator } from "../judge/io/evaluator.js";
import { filesOf, hashText, MANIFEST, type Manifest, readManifest, testsFolder } from "../problem/manifest.js";
import type { Problem } from "../problem/types.js";
import type { CleanFiles } from "../session/clean-files.js";
import { loadFormat } from "../session/format/loaded-format.js";
import { InputError } from "../support/errors.js";
import { displayPath, isFile, toPosix, writeAtomically } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { mapInParallel } from "../support/parallel.js";
import { readText } from "../support/text.js";
import { buildReference, checkOnSamples, computeAnswer } from "./answers.js";
import { produceInput } from "./produce.js";

/** A case with more than this, input and answer together, is not committed. */
const LARGE_BYTES = 8192;
const IGNORE_START = "# Large cases, which tsjudge makes again on first use";
const IGNORE_END = "# End of large cases";

export interface Generation {
  problem: string;
  cases: { name: string; bytes: number; large: boolean; confirmed: boolean }[];
  /** Files below tests/ that were written or removed, or that would be. */
  changed: string[];
}

interface Made {
  name: string;
  input: Buffer;
  answer: Buffer;
  large: boolean;
  confirmed: boolean;
}

/** Makes a problem's tests from its format. Nothing is written unless all succeed, or at all with `check`. */
export async function generateTests(
  builder: Builder,
  files: CleanFiles,
  problem: Problem,
  options: { check?: boolean; onCase?: (name: string) => void },
): Promise<Generation> {
  const loaded = await loadFormat(builder, problem.format!);
  for (const sample of problem.cases.filter((one) => one.kind === "sample")) {
    const fault = loaded.findFault(readText(sample.input), { forgiving: true });
    if (fault) throw new InputError(`${displayPath(sample.input)}: ${fault.message}. Mend the sample or the format.`);
  }
  const reference = await buildReference(builder, problem);
  const brute =
    problem.brute && problem.brute !== problem.reference
      ? await builder.buildTrusted(problem.brute, "brute force")
      : undefined;
  const authorities = { reference, brute, evaluator: await Evaluator.build(builder, problem) };
  await checkOnSamples(builder, files, problem, authorities);

  const sources = new Set([...loaded.built.inputs, ...reference.inputs]);
  const seen = new Set<string>();
  const inputs: { name: string; text: string }[] = [];
  for (const planned of loaded.guard(() => planCases(loaded.format))) {
    const { text, sources: more } = await produceInput(builder, problem, loaded, planned);
    for (const source of more) sources.add(source);
    const identity = `${planned.group} ${hashBytes(text)}`;
    if (!planned.isDefault || !seen.has(identity)) inputs.push({ name: planned.name, text });
    seen.add(identity);
  }
  const made = await mapInParallel(inputs, builder.executor.jobs, async ({ name, text }): Promise<Made> => {
    options.onCase?.(name);
    const { answer, confirmed } = await computeAnswer(builder, problem, authorities, name, text);
    const input = Buffer.from(text);
    return { name, input, answer, confirmed, large: input.length + answer.length > LARGE_BYTES };
  });

  const changes = listChanges(problem.folder, made, [...sources], Boolean(options.check));
  for (const [file, content] of options.check ? [] : changes) {
    if (content === null) fs.rmSync(file);
    else writeAtomically(file, content);
  }
  return {
    problem: problem.id,
    cases: made.map(({ name, input, large, confirmed }) => ({ name, bytes: input.length, large, confirmed })),
    changed: [...changes.keys()].map((file) => toPosix(path.relative(testsFolder(problem.folder), file))),
  };
}

function describeCases(folder: string, made: Made[], sources: string[]): Manifest {
  // Installed packages and editor settings differ between machines without changing a case.
  const own = sources.filter((file) => isFile(file) && !/node_modules|(package|tsconfig)\.json$/.test(file));
  const real = fs.realpathSync(folder);
  return {
    version: 1,
    sources: Object.fromEntries(own.map((file) => [toPosix(path.relative(real, file)), hashText(file)]).sort()),
    cases: Object.fromEntries(
      made.map(({ name, input, answer, large }) => [
        name,
        { input: hashBytes(input), answer: hashBytes(answer), ...(large && { large }) },
      ]),
    ),
  };
}

/** What to write, or with null to remove. It never touches a file that gen did not write as it is now. */
function listChanges(
  folder: string,
  made: Made[],
  sources: string[],
  check: boolean,
): Map<string, Buffer | string | null> {
  const changes = new Map<string, Buffer | string | null>();
  const before = readManifest(folder)?.cases ?? {};
  const holds = (file: string, hash: string | undefined): boolean =>
    hashBytes(fs.readFileSync(file)) === hash || hashText(file) === hash;
  for (const one of made) {
    for (const role of ["input", "answer"] as const) {
      const file = filesOf(folder, one.name)[role];
      const exists = isFile(file);
      if (exists ? holds(file, hashBytes(one[role])) : check && one.large) continue;
      if (exists && !check && !before[one.name]?.large && !holds(file, before[one.name]?.[role])) {
        throw new InputError(
          `${displayPath(file)}: gen would overwrite this file, which it did not write or which was edited since. Move it to cases/, or delete it.`,
        );
      }
      changes.set(file, one[role]);
    }
  }
  for (const [name, old] of Object.entries(before)) {
    if (made.some((one) => one.name === name)) continue;
    const present = (["input", "answer"] as const)
      .map((role) => [filesOf(folder, name)[role], old[role]] as const)
      .filter(([file]) => isFile(file));
    // An edited case has become the user's, both files of it.
    if (present.every(([file, hash]) => holds(file, hash))) for (const [file] of present) changes.set(file, null);
  }

  const ignoreFile = path.join(testsFolder(folder), ".gitignore");
  const users = isFile(ignoreFile)
    ? readText(ignoreFile).replace(new RegExp(`${IGNORE_START}\n[^]*?${IGNORE_END}\n`), "")
    : "";
  const ignored = [IGNORE_START, ...made.filter((one) => one.large).map((one) => `/${one.name}.*`), IGNORE_END];
  const manifest = `${JSON.stringify(describeCases(folder, made, sources), undefined, 2)}\n`;
  for (const [file, text] of [
    [ignoreFile, `${ignored.join("\n")}\n${users}`],
    [path.join(testsFolder(folder), MANIFEST), manifest],
  ] as const) {
    if (!isFile(file) || readText(file) !== text) changes.set(file, text);
  }
  return changes;
}
