import fs from "node:fs";
import path from "node:path";
import type { Edition } from "../format/generate/context.js";
import {
  filesOf,
  hashOfSeed,
  hashText,
  MANIFEST,
  type Manifest,
  readManifest,
  testsFolder,
} from "../problem/manifest.js";
import { InputError } from "../support/errors.js";
import { isFile } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { toPosix } from "../support/paths.js";
import { readText } from "../support/saved-text.js";
import { jsonText } from "../support/text.js";

const IGNORE_START = "# Large cases, which tsjudge makes again on first use";
const IGNORE_END = "# End of large cases";

export interface Made {
  name: string;
  input: Buffer;
  answer: Buffer;
  large: boolean;
  confirmed: boolean;
}

/** What the cases were made from. */
interface Origin {
  sources: string[];
  edition: Edition;
  seed?: string;
}

const PARTS = ["input", "answer"] as const;
type Part = (typeof PARTS)[number];

const holds = (file: string, hash: string | undefined): boolean =>
  hashBytes(fs.readFileSync(file)) === hash || hashText(file) === hash;

function describeCases(folder: string, made: Made[], { sources, edition, seed }: Origin): Manifest {
  // Installed packages and editor settings differ between machines without changing a case.
  const own = sources.filter((file) => isFile(file) && !/node_modules|(package|tsconfig)\.json$/.test(file));
  const real = fs.realpathSync(folder);
  return {
    version: 1,
    ...(edition > 1 && { plan: edition }),
    seed: hashOfSeed(seed),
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
export function listChanges(
  folder: string,
  made: Made[],
  origin: Origin,
  check: boolean,
): Map<string, Buffer | string | null> {
  const changes = new Map<string, Buffer | string | null>();
  const before = readManifest(folder)?.cases ?? {};

  const files = made.flatMap((testCase) => PARTS.map((part) => ({ ...testCase, part, content: testCase[part] })));
  for (const { name, large, part, content } of files) {
    const file = filesOf(folder, name)[part];
    const exists = isFile(file);
    if (exists ? holds(file, hashBytes(content)) : check && large) continue;
    if (exists && !check && !before[name]?.large && !holds(file, before[name]?.[part])) {
      throw new InputError(
        `${file}: gen would overwrite this file, which it did not write or which was edited since. Move it to cases/, or delete it.`,
      );
    }
    changes.set(file, content);
  }
  for (const [name, old] of Object.entries(before)) {
    if (made.some((testCase) => testCase.name === name)) continue;
    for (const file of unedited(filesOf(folder, name), old)) changes.set(file, null);
  }
  for (const [file, text] of Object.entries(indexFiles(folder, made, origin)))
    if (!isFile(file) || readText(file) !== text) changes.set(file, text);
  return changes;
}

/** The files of a case that is no longer planned. If either was edited, the case is the user's, and there are none. */
function unedited(paths: Record<Part, string>, hashes: Record<Part, string>): string[] {
  const present = PARTS.filter((part) => isFile(paths[part]));
  return present.every((part) => holds(paths[part], hashes[part])) ? present.map((part) => paths[part]) : [];
}

/** The text of tests/.gitignore and of the manifest, by path. */
function indexFiles(folder: string, made: Made[], origin: Origin): Record<string, string> {
  const ignoreFile = path.join(testsFolder(folder), ".gitignore");
  const users = isFile(ignoreFile)
    ? readText(ignoreFile).replace(new RegExp(`${IGNORE_START}\n[^]*?${IGNORE_END}\n`), "")
    : "";
  const ignored = [IGNORE_START, ...made.flatMap(({ name, large }) => (large ? `/${name}.*` : [])), IGNORE_END];
  const manifest = jsonText(describeCases(folder, made, origin));
  return { [ignoreFile]: `${ignored.join("\n")}\n${users}`, [path.join(testsFolder(folder), MANIFEST)]: manifest };
}
