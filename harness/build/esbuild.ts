import type * as Esbuild from "esbuild";
import { errorMessage, JudgeError, throwIfMachineFault } from "../support/errors.js";
import { withinFairTime } from "../support/fair-time.js";
import { loadLibrary } from "../support/installation.js";
import { formatDuration } from "../support/units.js";
import { framedError } from "./code-frame.js";
import type { Compiled, Resolution } from "./types.js";
import { pathsIn } from "./user-paths.js";

const esbuild = (): typeof Esbuild => loadLibrary("esbuild");

/** A source that does not compile. The message has code frames. */
export class SourceError extends Error {}

/** One file to plain JavaScript, with a source map. No tsconfig.json or package.json has a say in what it means. */
export async function transformScript(
  file: string,
  source: string,
  options: Esbuild.TransformOptions,
): Promise<Esbuild.TransformResult> {
  try {
    return await esbuild().transform(source, {
      platform: "node",
      target: `node${process.versions.node}`,
      charset: "utf8",
      logLevel: "silent",
      sourcemap: "external",
      loader: loaderFor(file),
      // Field initialisers may then use parameter properties, as they could before ES2022.
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
      sourcesContent: false,
      ...options,
    });
  } catch (error) {
    const { errors } = error as Partial<Esbuild.BuildFailure>;
    throwIfMachineFault(error, "starting esbuild");
    if (!errors?.length) throw new JudgeError(`esbuild failed: ${errorMessage(error)}`);
    const describe = ({ text, location }: Esbuild.Message): string => {
      const before = Buffer.from(location?.lineText ?? "").subarray(0, location?.column);
      return framedError(file, source, location?.line ?? 1, before.toString().length + 1, text);
    };
    throw new SourceError(errors.slice(0, 5).map(describe).join("\n\n"));
  }
}

/** The file behind a package's name, or behind a name from `paths` in tsconfig.json. */
export async function resolvePackage({
  specifier,
  kind,
  folder,
}: Omit<Resolution, "file">): Promise<string | undefined> {
  let file: string | undefined;
  // esbuild offers its resolver only to a plugin, so this builds nothing in order to be one.
  const setup = (build: Esbuild.PluginBuild): void =>
    build.onStart(async () => {
      const result = await build.resolve(specifier, { kind, resolveDir: folder });
      if (result.errors.length === 0 && result.namespace === "file") file = result.path;
    });
  const plugins = [{ name: "resolve", setup }];
  await esbuild().build({ platform: "node", bundle: true, write: false, nodePaths: pathsIn("NODE_PATH"), plugins });
  return file;
}

/** esbuild is one process for all sources, so a source that it cannot finish with ends that process. */
export function withinTime(limitMs: number, compiling: Promise<Compiled>): Promise<Compiled> {
  return withinFairTime(limitMs, compiling, () => {
    void esbuild().stop();
    return {
      ok: false,
      message: `The compiler was stopped after ${formatDuration(limitMs)}.`,
      inputs: [],
      transient: true,
    };
  });
}

export const loaderFor = (file: string): "ts" | "js" => (/\.[cm]?ts$/i.test(file) ? "ts" : "js");
