import { createRequire } from "node:module";
import type * as Esbuild from "esbuild";
import { errorMessage, JudgeError } from "../support/errors.js";
import { formatDuration } from "../support/units.js";
import { framedError } from "./code-frame.js";
import type { Compiled } from "./types.js";

/** Loaded only when something has to be compiled, and with `require`, which is quicker than `import`. */
export function esbuild(): typeof Esbuild {
  return createRequire(import.meta.url)("esbuild");
}

/** A source that does not compile. The message has code frames. */
export class SourceError extends Error {
  /** It can only be an ES module, as it awaits at the top level or uses `import.meta`. */
  needsModule = false;
}

export const SCRIPT_TARGET = { platform: "node", target: `node${process.versions.node}`, charset: "utf8" } as const;

export const LOG_SETTINGS = { logLevel: "silent", logOverride: { "empty-import-meta": "error" } } as const;

/** One file to plain JavaScript. No tsconfig.json or package.json has a say in what it means. */
export async function transformScript(
  file: string,
  source: string,
  options: Esbuild.TransformOptions,
): Promise<Esbuild.TransformResult> {
  try {
    return await esbuild().transform(source, {
      ...SCRIPT_TARGET,
      ...LOG_SETTINGS,
      loader: /\.[cm]?ts$/i.test(file) ? "ts" : "js",
      // Field initialisers may then use parameter properties, as they could before ES2022.
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
      sourcesContent: false,
      ...options,
    });
  } catch (error) {
    throw toSourceError(error, ({ text, location }) => {
      const column =
        Buffer.from(location?.lineText ?? "")
          .subarray(0, location?.column)
          .toString().length + 1;
      return framedError(file, source, location?.line ?? 1, column, text);
    });
  }
}

export function toSourceError(error: unknown, describe: (message: Esbuild.Message) => string): Error {
  const { errors } = error as Partial<Esbuild.BuildFailure>;
  if (!errors?.length) return new JudgeError(`esbuild failed: ${errorMessage(error)}`);
  const failure = new SourceError(errors.slice(0, 5).map(describe).join("\n\n"));
  failure.needsModule = errors.some(({ text }) => /Top-level await|"import\.meta"/.test(text));
  return failure;
}

/** esbuild is one process for all sources, so a source that it cannot finish with ends that process. */
export function withinTime(limitMs: number, compiling: Promise<Compiled>): Promise<Compiled> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      resolve({ ok: false, message: `The compiler was stopped after ${formatDuration(limitMs)}.`, inputs: [] });
      void esbuild().stop();
    }, limitMs);
    compiling.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
