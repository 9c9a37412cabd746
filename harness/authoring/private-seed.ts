// Without a seed of its own, a problem's generated cases follow from its format alone, and anyone can make them again.

import { randomBytes } from "node:crypto";
import path from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import type { Problem } from "../problem/types.js";
import { isFile, writeAtomically } from "../support/files.js";
import { readText } from "../support/saved-text.js";

export const newSeed = (): string => randomBytes(16).toString("hex");

/** The comments and the layout of problem.json stay. */
export function writeSeed({ folder, seed }: Problem): void {
  const file = path.join(folder, "problem.json");
  const text = isFile(file) ? readText(file) : '{\n  "version": 1\n}\n';
  writeAtomically(
    file,
    applyEdits(text, modify(text, ["seed"], seed, { formattingOptions: { insertSpaces: true, tabSize: 2 } })),
  );
}
