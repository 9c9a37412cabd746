// Builds dist/. It does nothing if no source has changed, as every `npm start` and `npm test` passes through here.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { isFile, listFiles, writeAtomically } from "../support/files.js";
import { hashFile, hashValue } from "../support/hash.js";
import { jsonSchemas } from "./schemas.js";

const read = (file: string): string => fs.readFileSync(file, "utf8");
const { version } = JSON.parse(read("package.json")) as { version: string };
const sources = listFiles("harness")
  .filter((file) => !/^(test|bench)\//.test(file))
  .map((file) => `harness/${file}`);
const id = hashValue([...sources, "package.json", "package-lock.json"].filter(isFile).map(hashFile));
const STAMP = "dist/build-id";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  // Its CommonJS entry hides its own imports from bundlers.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  logLevel: "warning",
  define: { BUILD: JSON.stringify({ version, id }) },
} satisfies BuildOptions;

/** The launcher as one file, which compiles in a third of the time. */
function joinLauncher(): string {
  const parts = sources
    .filter((file) => file.endsWith(".c"))
    .map((file) => read(file).replace('#include "launcher.h"', ""));
  return [read("harness/exec/launcher/launcher.h"), ...parts].join("\n");
}

/** The licences of the packages that are bundled in. */
function collectLicences(metafiles: Metafile[]): string {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  return [...packages]
    .sort()
    .flatMap((folder) => {
      const licences = fs.readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
      return licences.map((name) => `${folder.split("node_modules/").at(-1)}\n\n${read(path.join(folder, name))}`);
    })
    .join("\n\n");
}

async function buildAll(): Promise<void> {
  fs.rmSync("dist", { recursive: true, force: true });
  const modules = await build({
    ...shared,
    entryPoints: { cli: "harness/cli/main.ts", index: "harness/index.ts", vitest: "harness/vitest.ts" },
    external: ["vitest"],
    format: "esm",
    splitting: true,
    outdir: "dist",
    banner: {
      js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url), __dirname = import.meta.dirname;',
    },
  });
  // These run outside the harness: the kit in programs that import "tsjudge", the engine in warm processes.
  const entryPoints = { kit: "harness/kit.ts", "warm-engine": "harness/exec/warm/engine.ts" };
  const kit = await build({ ...shared, entryPoints, format: "cjs", outdir: "dist", outExtension: { ".js": ".cjs" } });
  for (const extension of ["ts", "css"]) {
    await build({
      entryPoints: { "report-page": `harness/report/html/page.${extension}` },
      bundle: true,
      minify: true,
      target: "es2022",
      outdir: "dist",
    });
  }
  fs.writeFileSync("dist/cli.js", `#!/usr/bin/env node\n${read("dist/cli.js")}`);
  fs.chmodSync("dist/cli.js", 0o755);
  fs.writeFileSync("dist/launcher.c", joinLauncher());
  fs.writeFileSync("dist/third-party-licences.txt", collectLicences([modules.metafile, kit.metafile]));
  for (const [name, schema] of Object.entries(jsonSchemas()))
    writeAtomically(`schema/${name}`, `${JSON.stringify(schema, undefined, 2)}\n`);
  execFileSync(process.execPath, ["node_modules/typescript/lib/tsc.js", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
  fs.writeFileSync(STAMP, id);
}

if (!isFile(STAMP) || read(STAMP) !== id) await buildAll();
