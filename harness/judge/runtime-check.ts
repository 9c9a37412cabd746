import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Builder } from "../build/builder.js";
import type { Language } from "../build/languages.js";
import { describeFailure } from "../exec/describe.js";
import { DEFAULT_LIMITS } from "../problem/types.js";
import { remember } from "../support/collections.js";
import { JudgeError } from "../support/errors.js";
import { hashValue } from "../support/hash.js";
import { HARNESS_ID } from "../support/installation.js";
import { attempt, trustedRunnable } from "./attempt.js";
import { STDIO } from "./io/caller.js";

const checks = new WeakMap<Language, Promise<void>>();

/** Throws JudgeError if not even the language's empty example runs here, as a crash is then not the solution's doing. */
export function checkRuntime(builder: Builder, languageId: string): Promise<void> {
  const language = builder.languages[languageId]!;
  return remember(checks, language, () => runExample(builder, languageId));
}

async function runExample(builder: Builder, languageId: string): Promise<void> {
  const { cache, executor } = builder;
  const language = builder.languages[languageId]!;
  const confined = Boolean(await executor.sandbox());
  const key = hashValue([HARNESS_ID, language, (await builder.toolchain(languageId)).id, confined]);
  if (!language.example || cache.read("toolchains", key)) return;
  const source = path.join(executor.temporary.newFolder("example"), `example${language.extensions[0]}`);
  fs.writeFileSync(source, language.example);
  const built = await builder.build(source);
  if (!built.ok) return;
  const runnable = trustedRunnable(built, { limits: DEFAULT_LIMITS }, STDIO);
  const { decision, measured } = await executor.withSlot((slot) => attempt(slot, runnable, { input: os.devNull }));
  if (decision.verdict === "AC") return cache.write("toolchains", key, true);
  const remedy = confined
    ? 'Mend the installation, or add what it needs to "reads" in tsjudge.json'
    : "Mend the installation, or its row in tsjudge.json";
  throw new JudgeError(
    `${language.name} cannot run even an empty program${confined ? " in the sandbox" : ""}. ${remedy}. It ${describeFailure(measured)}`,
  );
}
