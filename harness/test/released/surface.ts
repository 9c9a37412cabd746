// What a build of tsjudge offers to programs. Each release's lists were made by running these on that release.

import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import ts from "typescript";

const sorted = (names) => [...new Set(names)].sort();

/** The names that each entry point exports, with the fields of each type as `Type.field`. */
export function exportsOf(dist) {
  const entries = ["index", "vitest"].map((name) => path.join(dist, `types/${name}.d.ts`));
  const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext, strict: true, types: [] });
  const checker = program.getTypeChecker();
  const namesOf = (exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const fields = (type.isUnion() ? type.types : [type])
      .filter((member) => member.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))
      .flatMap((member) => member.getProperties().map(({ name }) => name))
      .filter((name) => /^[a-z]/i.test(name));
    return [exported.name, ...fields.map((field) => `${exported.name}.${field}`)];
  };
  const moduleOf = (file) => checker.getSymbolAtLocation(program.getSourceFile(file));
  return Object.fromEntries(
    entries.map((file) => [path.basename(file), sorted(checker.getExportsOfModule(moduleOf(file)).flatMap(namesOf))]),
  );
}

const call = (dist, cwd, args) =>
  execa(process.execPath, [path.join(dist, "cli.cjs"), ...args], {
    cwd,
    reject: false,
    env: { GITHUB_ACTIONS: "", NODE_EXTRA_CA_CERTS: undefined },
  });

/** The flags of each command, as its help lists them. */
export async function flagsOf(dist) {
  const help = async (...args) => (await call(dist, dist, [...args, "--help"])).stdout;
  const flags = {};
  for (const [, command] of (await help()).matchAll(/^ {2}tsjudge (?!completion)(\w+)/gm))
    flags[command] = sorted((await help(command)).match(/(?<=^ +(-\w, )?)--?[a-z][\w-]*/gm));
  return flags;
}

function fieldsIn(value, at = "") {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsIn(item, `${at}[]`));
  if (typeof value !== "object" || value === null) return [`${at}: ${value === null ? "null" : typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsIn(inner, at ? `${at}.${key}` : key));
}

/** Runs a command in a workspace. Returns its exit status, and each field of its JSON with the field's type. */
export async function jsonOf(dist, cwd, command) {
  const { stdout, exitCode } = await call(dist, cwd, [...command.split(" "), "--json"]);
  return [`exit status ${exitCode}`, ...sorted(fieldsIn(JSON.parse(stdout)))];
}

export const readList = (release, name) => JSON.parse(fs.readFileSync(path.join(release, `${name}.json`), "utf8"));
