import fs from "node:fs";
import path from "node:path";
import { Builder } from "../build/builder.js";
import { describeFailure, succeeded } from "../exec/describe.js";
import { DEFAULT_LIMITS } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { JudgeError } from "../support/errors.js";
import { hashValue } from "../support/hash.js";
import { HARNESS_ID } from "../support/installation.js";
import { remember } from "../support/parallel.js";
import { generousLimits } from "./trusted.js";

const checks = new WeakMap<Session, Map<string, Promise<void>>>();

/** Throws JudgeError if not even the language's empty example runs here, as a crash is then not the solution's doing. */
export function checkRuntime(session: Session, languageId: string): Promise<void> {
  if (!checks.has(session)) checks.set(session, new Map());
  return remember(checks.get(session)!, languageId, () => runExample(session, languageId));
}

async function runExample({ builder, cache, executor }: Session, languageId: string): Promise<void> {
  const language = builder.languages[languageId]!;
  const confined = Boolean(await executor.sandbox());
  const key = hashValue([HARNESS_ID, language, (await builder.toolchain(languageId)).id, confined]);
  if (!language.example || cache.read("toolchains", key)) return;
  const source = path.join(executor.temporary.newFolder("example"), `example${language.extensions[0]}`);
  fs.writeFileSync(source, language.example);
  // A builder of its own, so that a watch does not take the example for a file of the user's.
  const built = await new Builder(executor, cache, builder.languages).build(source);
  if (!built.ok) return;
  const run = await executor.withSlot((slot) =>
    slot.run({ program: built.program, limits: generousLimits(DEFAULT_LIMITS) }),
  );
  if (succeeded(run)) return cache.write("toolchains", key, true);
  const remedy = confined
    ? 'Mend the installation, or add what it needs to "reads" in tsjudge.json'
    : "Mend the installation, or its row in tsjudge.json";
  throw new JudgeError(
    `${language.name} cannot run even an empty program${confined ? " in the sandbox" : ""}. ${remedy}. It ${describeFailure(run)}`,
  );
}
