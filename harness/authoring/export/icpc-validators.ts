// A package's validators, as programs that need no tsjudge. Each is a folder with the scripts build and run.

import fs from "node:fs";
import path from "node:path";
import { inlineHeaders } from "../../build/bundle/headers.js";
import { bundleStandalone } from "../../build/bundle/standalone.js";
import type { Comparison } from "../../compare/comparison.js";
import type { ReadyProblem } from "../../judge/io/io.js";
import { ICPC_FLAG } from "../../kit/wire.js";
import type { Judging } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { InputError } from "../../support/errors.js";
import { isFile } from "../../support/files.js";
import { readText } from "../../support/saved-text.js";
import type { Entries } from "../../support/write-zip.js";

const HERE = '"$(dirname "$0")"';
const GIVES_PARTIAL = /\b(partial|quitp|quitpi|_pc) *\(|\b_points\b/;

const script = (...lines: string[]): string => `#!/bin/sh\n${lines.join("\n")}\n`;
const importOf = (file: string): string => JSON.stringify(`./${path.basename(file)}`);

async function inNode(code: string, folder: string, flag = ""): Promise<Entries> {
  return {
    "validate.cjs": await bundleStandalone(code, folder, true),
    build: script(
      "command -v node >/dev/null || command -v nodejs >/dev/null || { echo 'This validator needs Node 18 or later.' >&2; exit 1; }",
    ),
    run: script(`exec "$(command -v node || command -v nodejs)" ${HERE}/validate.cjs ${flag && `${flag} `}"$@"`),
  };
}

export function inputValidator(format: string, forgiving: boolean): Promise<Entries> {
  return inNode(
    `import format from ${importOf(format)}; import { validateInput } from "tsjudge"; validateInput(format, ${forgiving});`,
    path.dirname(format),
  );
}

/** The default validator's flags for a comparison. Undefined if it has none that accept the same. `lines` is taken for `tokens`. */
export function defaultFlags(comparison: Comparison): string[] | undefined {
  if (comparison.mode === "exact") return ["case_sensitive", "space_change_sensitive"];
  if (comparison.mode === "lines") return comparison.keepBlanks ? undefined : ["case_sensitive"];
  if (comparison.mode === "unordered" || comparison.keepLines) return undefined;
  const { ignoreCase, absolute, relative } = comparison;
  const tolerance = absolute ?? relative;
  return [
    ...(ignoreCase ? [] : ["case_sensitive"]),
    ...(tolerance === undefined ? [] : ["float_tolerance", String(Number(tolerance.toPrecision(6)))]),
  ];
}

export function comparingValidator({ comparison, folder }: ReadyProblem): Promise<Entries> {
  return inNode(
    `import { compareOutput } from "tsjudge"; compareOutput(${JSON.stringify(comparison)});`,
    folder,
    ICPC_FLAG,
  );
}

/** A program in another language, the line that builds it, and the words that run it. */
async function foreignProgram(
  session: Session,
  { file, protocol, companions = [], includes }: Judging,
  role: string,
): Promise<[Entries, string, string]> {
  const language = await session.builder.languageOf(file);
  const name = role + path.extname(file);
  const { inputs } = await session.buildTrusted(file, role, { companions, includes });
  if (companions.length === 0 && (language === "c" || language === "cpp")) {
    const compiler = language === "c" ? "gcc -std=gnu17" : "g++ -std=gnu++20";
    return [{ [name]: inlineHeaders(file) }, `${compiler} -O2 -o ${role} ${name} -lm`, `${HERE}/${role}`];
  }
  if (protocol !== "tsjudge" && /^(python|pypy|javascript|typescript)$/.test(language)) {
    if (language.endsWith("script"))
      return [
        { [`${role}.cjs`]: await bundleStandalone(`import ${importOf(file)};`, path.dirname(file), true) },
        "",
        `node ${HERE}/${role}.cjs`,
      ];
    const modules = inputs.filter((input) => input.endsWith(".py") && isFile(input) && input !== fs.realpathSync(file));
    const entries = modules.map((module) => [
      path.relative(path.dirname(fs.realpathSync(file)), module),
      readText(module),
    ]);
    return [{ [name]: readText(file), ...Object.fromEntries(entries) }, "", `python3 ${HERE}/${name}`];
  }
  throw new InputError(
    `${file}: this ${role} cannot be carried in a package. Write it as one program in TypeScript, JavaScript, C, C++ or Python.`,
  );
}

/** The problem's checker or its interactor. Throws InputError for one that the format cannot hold. */
export async function outputValidator(
  session: Session,
  { checkers = [], interactor, folder }: ReadyProblem,
): Promise<Entries> {
  const [own, second] = [interactor ?? [], checkers].flat() as [Judging, Judging?];
  const role = interactor ? "interactor" : "checker";
  if (checkers.length > 1 || (second && (own.protocol !== "testlib" || second.protocol !== "testlib")))
    throw new InputError(
      `${folder}: a package has one output validator, and this problem has several programs that check. Join them.`,
    );
  const partial = [own, second].find((program) => program && GIVES_PARTIAL.test(readText(program.file)));
  if (partial)
    throw new InputError(
      `${partial.file}: partial credit for a case cannot be carried, as a package has none for a wrong answer. Use groups instead.`,
    );
  if (own.protocol === "tsjudge") return inNode(`import ${importOf(own.file)};`, path.dirname(own.file), ICPC_FLAG);

  const [files, build, command] = await foreignProgram(session, own, role);
  const [more, buildMore = "", check] = second ? await foreignProgram(session, second, "checker") : [];
  const scripts = (...lines: string[]): Entries => ({
    ...files,
    ...more,
    build: script("set -e", ...[build, buildMore].filter(Boolean)),
    run: script(...lines),
  });
  if (own.protocol === "icpc") return scripts(`exec ${command} "$@"`);
  const [output, message] = ['"$3/output"', '2>"$3/judgemessage.txt"'];
  const paths = own.protocol === "boj" ? `"$1" "$2" ${output}` : `"$1" ${output} "$2"`;
  return scripts(
    ...(interactor ? ["trap '' PIPE"] : [`cat >${output}`]),
    `${command} ${paths} ${message}${check ? ` && ${check} ${paths} ${message}` : ""}`,
    `case $? in 0) exit 42 ;; ${own.protocol === "boj" ? "*) exit 43 ;;" : "1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;;"} esac`,
  );
}
