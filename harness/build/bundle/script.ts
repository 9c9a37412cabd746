// A script and what it uses of its imports, as one readable file.

import path from "node:path";
import type * as Esbuild from "esbuild";
import { InputError } from "../../support/errors.js";
import { loadLibrary } from "../../support/installation.js";
import { readText } from "../../support/saved-text.js";
import { loaderFor } from "../esbuild.js";
import { uncalledFunctionsIn } from "../function/signatures.js";
import { withoutCommentsAndStrings } from "../source-text.js";
import { pathsIn } from "../user-paths.js";

/** esbuild's own `require` for a module. The file is run as a script, which has the real one. */
const REQUIRE_SHIM = /^var __require = [\s\S]*?^\}\);\n/m;
const OWN_REQUIRE = 'import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\n';
const IMPORT = /^import (?:([\s\S]*?) from )?(".*");$/gm;

/** Judges run a file as a script more often than as a module. */
function asRequire(_: string, bound: string | undefined, from: string): string {
  const parts = bound?.match(/\{[^}]*\}|(?:\* as )?[\w$]+/g) ?? [];
  const names = parts.map((part) => part.replace(/^\* as /, "").replaceAll(" as ", ": "));
  return names.map((name) => `const ${name} = require(${from});`).join("\n") || `require(${from});`;
}

/** For code that esbuild has printed. */
export const asScript = (code: string): string => code.replace(IMPORT, asRequire).replace(/^export \{[^}]*\};\n/m, "");

/** A file that imports nothing of the user's comes back as it is. Throws InputError. */
export async function bundleScript(entry: string, called: string | undefined): Promise<string> {
  const source = readText(entry);
  // A function that only the judge calls would be dropped as unused.
  const kept = [called ?? uncalledFunctionsIn(entry)]
    .flat()
    .filter((name) =>
      new RegExp(`^(?:async )?(?:function|class|const|let|var)\\W+${name.replaceAll("$", "\\$")}\\b`, "m").test(source),
    );
  const isModule = /^\s*(import\s*[\w{*"']|export\s)/m.test(withoutCommentsAndStrings(source));
  const setup = (build: Esbuild.PluginBuild): void =>
    build.onLoad({ filter: /\.[cm]?[jt]s$/ }, ({ path: file }) => ({
      contents:
        file === entry && isModule
          ? `${source}\nexport { ${kept.map((name) => `${name} as kept_${name}`).join(", ")} };`
          : readText(file),
      loader: loaderFor(file),
    }));
  const options: Esbuild.BuildOptions & { write: false; metafile: true } = {
    ...{
      entryPoints: [entry],
      absWorkingDir: path.dirname(entry),
      nodePaths: pathsIn("NODE_PATH"),
      plugins: [{ name: "read", setup }],
    },
    ...{
      bundle: true,
      platform: "node",
      target: "es2022",
      charset: "utf8",
      logLevel: "silent",
      write: false,
      metafile: true,
    },
    format: isModule ? "esm" : "cjs",
    treeShaking: isModule,
  };
  const { outputFiles, metafile } = await loadLibrary<typeof Esbuild>("esbuild")
    .build(options)
    .catch(({ errors = [], message }: Esbuild.BuildFailure) => {
      const [{ text = message, location = null } = {}] = errors;
      throw new InputError(
        `${location ? `${path.resolve(entry, "..", location.file)}:${location.line}` : entry}: ${text}. Mend it, and bundle again.`,
      );
    });
  if (Object.keys(metafile.inputs).length === 1 && !/^\s*import\b[^;]*["']\./m.test(source)) return source;
  const code = outputFiles[0]!.text.replace(/^export \{[^}]*\};\n/m, "");
  const needsModule = /^(?!\s).*\bawait\b|\bimport\.meta\b/m.test(withoutCommentsAndStrings(code));
  const plain = code
    .replace(REQUIRE_SHIM, needsModule ? OWN_REQUIRE : "")
    .replace(/\b__require\b/g, "require")
    // A tsconfig.json makes esbuild add this, though the solution was not judged so.
    .replace(/^"use strict";\n/, (directive) => (/^\s*["']use strict/m.test(source) ? directive : ""));
  const script = needsModule ? plain : asScript(plain);
  // Its types are gone, and a judge that checks them would miss them.
  return `${/ts$/.test(entry) ? "// @ts-nocheck\n" : ""}${script}`;
}
