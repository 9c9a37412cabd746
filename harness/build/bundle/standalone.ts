// One of a problem's own scripts as a single file of JavaScript, to be run somewhere else.

import path from "node:path";
import type * as Esbuild from "esbuild";
import { errorMessage, InputError } from "../../support/errors.js";
import { DIST, loadLibrary } from "../../support/installation.js";
import { readText } from "../../support/saved-text.js";
import { loaderFor } from "../esbuild.js";
import { withoutPlan } from "./without-plan.js";

/**
 * `code` is the entry, and imports from `folder`. With `hasKit`, tsjudge's own part is put in too. Otherwise it is left
 * to be imported.
 */
export async function bundleStandalone(code: string, folder: string, hasKit: boolean): Promise<string> {
  const esbuild = loadLibrary<typeof Esbuild>("esbuild");

  const setup = (build: Esbuild.PluginBuild): void => {
    build.onResolve({ filter: /^tsjudge$/ }, () =>
      hasKit ? { path: path.join(DIST, "exported-kit.cjs"), namespace: "kit" } : { external: true },
    );
    build.onLoad({ filter: /./, namespace: "kit" }, ({ path: file }) => ({ contents: readText(file) }));
    build.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path: file }) => {
      const { code } = await esbuild.transform(readText(file), {
        loader: loaderFor(file),
        target: "es2022",
      });
      return { contents: withoutPlan(code) };
    });
  };
  const { outputFiles } = await esbuild
    .build({
      stdin: { contents: code, resolveDir: folder },
      absWorkingDir: folder,
      plugins: [{ name: "read", setup }],
      bundle: true,
      platform: "node",
      format: "cjs",
      target: "es2022",
      charset: "utf8",
      logLevel: "silent",
      write: false,
      minify: true,
      lineLimit: 200,
      legalComments: "none",
    })
    .catch((error: Esbuild.BuildFailure) => {
      throw new InputError(
        `${folder}: one of its scripts cannot be made into one file: ${error.errors?.[0]?.text ?? errorMessage(error)}. Mend it.`,
      );
    });
  return outputFiles[0]!.text;
}
