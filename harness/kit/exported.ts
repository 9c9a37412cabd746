// What "tsjudge" stands for in the validators of an exported package, which are bundled with it.

import { readFileSync, writeFileSync } from "node:fs";
import type { Comparison } from "../compare/comparison.js";
import { findDifference } from "../compare/difference.js";
import type { Format } from "../format/format.js";
import { toNarrowing } from "../format/generate/context.js";
import { parseInput } from "../format/parse.js";
import { InvalidInput } from "../format/reader.js";
import { ACCEPTED, REJECTED } from "./wire.js";

export * from "./index.js";

/** An input validator. Its one argument, if any, names the group whose bounds apply. */
export function validateInput({ struct, plan }: Format<unknown>, forgiving: boolean): never {
  const group = plan.groups.find(({ name }) => encodeURIComponent(name) === process.argv[2]);
  try {
    parseInput(struct, readFileSync(0, "utf8"), {
      forgiving,
      group: group && { ...group, bounds: toNarrowing(group.bounds) },
    });
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    writeFileSync(2, `${error.message}\n`);
    process.exit(REJECTED);
  }
  process.exit(ACCEPTED);
}

/** An output validator, for a comparison that the format's default one cannot make. */
export function compareOutput(comparison: Comparison): never {
  const [answer, feedback] = process.argv.slice(4) as [string, string];
  const difference = findDifference(readFileSync(0), { file: answer }, comparison);
  if (difference) writeFileSync(`${feedback}/judgemessage.txt`, `line ${difference.line}: ${difference.summary}`);
  process.exit(difference ? REJECTED : ACCEPTED);
}
