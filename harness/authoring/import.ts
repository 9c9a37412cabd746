import fs from "node:fs";
import path from "node:path";
import { packageKind } from "../problem/load.js";
import type { Problem } from "../problem/types.js";
import { InputError } from "../support/errors.js";
import { isFile, removeTree, siblingName } from "../support/files.js";
import { isInside, RESERVED_ON_WINDOWS } from "../support/paths.js";
import { checkId, problemJson, writeNewFiles } from "./scaffold.js";

export function idFrom(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .slice(0, 60)
    .replace(/^[-\p{M}]+|[-\p{Surrogate}]+$/gu, "")
    .replace(RESERVED_ON_WINDOWS, "$&-problem");
}

/** Fills a new problem's folder out of sight, so that it appears whole or not at all. */
export function createFolder(folder: string, fill: (folder: string) => void): string {
  const draft = siblingName(folder);
  try {
    fill(draft);
    fs.renameSync(draft, folder);
  } finally {
    removeTree(draft);
  }
  return folder;
}

/** A package is copied as it is, since converting it could change a verdict. Loose cases become a native problem. */
export function copyIntoWorkspace(problem: Problem, workspace: string, id: string, isFolderOfCases: boolean): string {
  const folder = path.join(workspace, "problems", id);
  checkId(id, folder);
  return createFolder(folder, (draft) => {
    const root = fs.realpathSync(problem.folder);
    if (isFolderOfCases && (packageKind(root) || isFile(path.join(root, "problem.json")))) {
      if (isInside(root, workspace))
        throw new InputError(`${root}: the workspace lies inside this problem. Import it from elsewhere.`);
      const filter = (source: string): boolean => {
        if (path.basename(source) === ".git") return false;
        if (isInside(root, fs.realpathSync(source))) return true;
        throw new InputError(`${source}: this link leads outside the package. Replace it with a copy of the file.`);
      };
      fs.cpSync(root, draft, { recursive: true, dereference: true, filter });
      return;
    }
    const { title, limits } = problem;
    const files: Record<string, string | Buffer> = {
      "problem.json": problemJson(workspace, { title, timeLimit: `${limits.timeMs}ms`, memoryLimit: limits.memoryMiB }),
    };
    for (const { name, kind, input, answer } of problem.cases) {
      const stem =
        kind === "sample" ? name.replace(/^(sample[-_/]?(?=.))?/, "samples/") : name.replace(/^(tests?\/)?/, "tests/");
      Object.assign(files, { [`${stem}.in`]: fs.readFileSync(input), [`${stem}.ans`]: fs.readFileSync(answer) });
    }
    writeNewFiles(draft, files);
  });
}
