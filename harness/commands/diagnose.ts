import type { LimitName } from "../exec/types.js";
import { type GuardProof, proveGuards } from "../judge/guards.js";
import { checkRuntime } from "../judge/runtime-check.js";
import { type CommonOptions, withSession } from "../session/session.js";
import { JudgeError, MissingToolchainError } from "../support/errors.js";
import { mapInParallel } from "../support/parallel.js";

export interface Diagnosis {
  runner: "launcher" | "portable";
  /** Why the launcher is not in use. */
  fallbackReason?: string;
  enforced: LimitName[];
  /** `obstacle` says why there is no sandbox. */
  sandbox: { landlockVersion: number; obstacle?: string; guards: GuardProof[] };
  jobs: number;
  cacheFolder: string;
  languages: { id: string; name: string; available: boolean; detail: string }[];
}

/** What this machine can compile and enforce. */
export function diagnose(options: CommonOptions = {}): Promise<Diagnosis> {
  return withSession({ ...options, sandbox: true }, async (session) => {
    const { executor, builder, cache } = session;
    const { name: runner, fallbackReason, enforced, landlockVersion } = await executor.runner();
    const obstacle = await executor.sandboxObstacle();
    const sandbox = { landlockVersion, obstacle, guards: obstacle ? [] : await proveGuards(session) };
    const languages = await mapInParallel(Object.entries(builder.languages), executor.jobs, async ([id, { name }]) => {
      try {
        await builder.checkToolchain(id);
        await checkRuntime(session, id);
        return { id, name, available: true, detail: (await builder.toolchain(id)).version };
      } catch (error) {
        if (error instanceof MissingToolchainError || error instanceof JudgeError)
          return { id, name, available: false, detail: error.message };
        throw error;
      }
    });
    return { runner, fallbackReason, enforced, sandbox, jobs: executor.jobs, cacheFolder: cache.folder, languages };
  });
}
