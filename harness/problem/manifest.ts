import path from "node:path";
import * as v from "valibot";
import type { Edition } from "../format/generate/context.js";
import { LATEST_EDITION } from "../format/generate/context.js";
import { isFile } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { readText } from "../support/saved-text.js";
import { SettingsFile } from "../support/settings.js";

export const MANIFEST = "manifest.json";

const caseName = v.pipe(
  v.string(),
  v.regex(/^([^\\/.]+\/)?[^\\/.]+$/, 'Restore the file, or delete it and run "tsjudge gen".'),
);

const manifestSchema = v.object({
  version: v.literal(1, "This tsjudge reads version 1. Upgrade it to open a newer file."),
  /** The edition of the plan that the cases follow. Default: 1. */
  plan: v.optional(v.picklist([1, 2], "This tsjudge knows the plans 1 and 2. Upgrade it to make these cases.")),
  /** The hash of the problem's seed, if it has one. */
  seed: v.optional(v.string()),
  /** The hashes of what the cases were made from, by path from the problem's folder. */
  sources: v.record(v.string(), v.string()),
  /** `large` cases are not committed. */
  cases: v.record(caseName, v.object({ input: v.string(), answer: v.string(), large: v.optional(v.boolean()) })),
});

/** What `gen` wrote. It is how gen knows its own files, and how large cases are checked when they are made again. */
export type Manifest = v.InferOutput<typeof manifestSchema>;

/** Tests that exist keep their plan. New ones get the latest. */
export const editionOf = (manifest: Manifest | undefined): Edition =>
  manifest ? (manifest.plan ?? 1) : LATEST_EDITION;

export const hashOfSeed = (seed: string | undefined): string | undefined => seed && hashBytes(seed);

export const testsFolder = (problemFolder: string): string => path.join(problemFolder, "tests");

export function readManifest(problemFolder: string): Manifest | undefined {
  const file = path.join(testsFolder(problemFolder), MANIFEST);
  return isFile(file) ? new SettingsFile(file, manifestSchema).value : undefined;
}

export function filesOf(problemFolder: string, name: string): { input: string; answer: string } {
  const stem = path.join(testsFolder(problemFolder), name);
  return { input: `${stem}.in`, answer: `${stem}.ans` };
}

/** The same however a checkout has changed the file's line ends. */
export function hashText(file: string): string {
  return hashBytes(readText(file));
}
