import fs from "node:fs";
import path from "node:path";
import { isFile, isFolder } from "../../support/files.js";
import { ancestors, isInside } from "../../support/paths.js";
import { readText } from "../../support/saved-text.js";
import { copyClean, type Stage, type Staged } from "../staged.js";
import {
  CALLER_FILE,
  DRIVER_FILE,
  mainForDriver,
  mainForFunction,
  mainForModule,
  SOLUTION_FILE,
} from "./main-program.js";
import { importedNames } from "./packages.js";

/** How far above its own folder a program may reach for modules, by adding to `sys.path`. */
const MOST_LEVELS_UP = 2;

/** Python refuses to run a file with a comment in a legacy encoding, unless its first two lines name that encoding. */
function asPythonReads(bytes: Buffer): Buffer {
  const declared = /^(.*\n)?[ \t\f]*#.*coding[:=][ \t]*(?!utf[-_]?8)[-\w.]/i.test(bytes.toString("latin1", 0, 1000));
  return declared ? bytes : Buffer.from(bytes.toString());
}

/** The folders that a source may add to `sys.path`, going by the names on its lines that speak of paths. */
function addedFolders(source: string, starts: string[]): string[] {
  const lines = source.match(/^.*(sys\.path|__file__).*$/gm) ?? [];
  const routes = lines.slice(0, 20).map(
    (line) =>
      line
        .match(/"[^"]*"|'[^']*'/g)
        ?.join("/")
        .match(/[\p{L}\p{N}_-][\p{L}\p{N}_ .-]{0,99}/gu) ?? [],
  );
  return starts.flatMap((start) => [start, ...routes.map((names) => path.join(start, ...names.slice(0, 6)))]);
}

/** How many folders up its package starts, if it imports as a member of one: by `from . import`, or by its folder's name. */
function depthInPackage(entry: string, above: string[]): number {
  const source = readText(entry);
  const firsts = [...source.matchAll(/^[ \t]*(?:from|import)[ \t]+(\.|\w+)/gm)].map(([, first]) => first!);
  const isOutside = (name: string): boolean =>
    !isFile(path.join(above[0]!, `${name}.py`)) && !isFolder(path.join(above[0]!, name));
  const parents = above.slice(0, -1).map((folder) => path.basename(folder));
  // A folder may be called like a standard module, as "math" or "heapq" is. Its own modules tell the two apart.
  const isOwn = (name: string, at: number): boolean =>
    firsts.includes(name) &&
    isOutside(name) &&
    [...importedFiles(source, above[at + 1]!, above[0]!)].some(
      (file) => isInside(above[at]!, file) && file !== entry && isFile(file),
    );
  const named = parents.findLastIndex(isOwn) + 1;
  return /^[^.]+\.py$/.test(path.basename(entry)) ? named || Math.min(parents.length, Number(firsts.includes("."))) : 0;
}

/** Copies the entry and the modules that it imports, at any depth. They keep their places relative to it. */
export function stagePython({ files, output, confineTo, plan, driver = [] }: Stage): Staged {
  const entry = files[0]!;
  const extendsPath = /\bsys\.path\b/.test(readText(entry));
  const above = [...ancestors(path.dirname(entry))].filter((folder) => !confineTo || isInside(confineTo, folder));
  const isCalled = Boolean(plan) || driver.length > 0;
  const depth = isCalled || extendsPath ? 0 : depthInPackage(entry, above.slice(0, MOST_LEVELS_UP + 1));
  const starts = above.slice(0, extendsPath ? MOST_LEVELS_UP + 1 : depth + 1);
  const top = starts.at(-1)!;
  const main = depth > 0 ? "__main__.py" : path.relative(top, path.join(starts[0]!, "__main__.py"));
  const beside = (name: string): string => path.join(output, path.dirname(main), name);
  const copies = [
    [entry, isCalled ? SOLUTION_FILE : depth > 0 ? path.relative(top, entry) : "__main__.py"],
    ...driver.map((file, at) => [file, at === 0 ? DRIVER_FILE : path.basename(file)]),
  ];
  const sources = new Map(copies.map(([file, name]) => copyClean(file!, beside(name!), asPythonReads)));
  const roots = new Set(starts);
  // A submission's own copy of a driver's file gives way to the problem's.
  const seen = new Set([entry, ...driver.map((file) => path.resolve(entry, "..", path.basename(file)))]);
  const absent: string[] = [];
  const imports = new Set<string>();
  const take = (candidate: string): void => {
    if (seen.has(candidate) || !isInside(top, candidate)) return;
    seen.add(candidate);
    if (!isFile(candidate)) absent.push(candidate);
    else if (!confineTo || isInside(confineTo, fs.realpathSync(candidate)))
      sources.set(...copyClean(candidate, path.join(output, path.relative(top, candidate)), asPythonReads));
  };
  for (const [copy, original] of sources) {
    const text = fs.readFileSync(copy, "utf8");
    for (const name of importedNames(text)) imports.add(name);
    if (/\bsys\.path\b/.test(text))
      for (const folder of addedFolders(text, [...starts, path.dirname(original)])) roots.add(folder);
    // A name in quotes that is given to importlib counts as any other import.
    const statements = text.replace(/(?:import_module|__import__)\(\s*["']([\w.]+)/g, "\nimport $1\n");
    for (const root of roots)
      for (const candidate of importedFiles(statements, root, path.dirname(original))) take(candidate);
  }
  if (depth > 0) fs.writeFileSync(beside("__main__.py"), mainForModule(path.relative(top, entry)));
  const made = plan && mainForFunction(entry, plan);
  if (made) fs.writeFileSync(beside(CALLER_FILE), made.caller);
  if (isCalled)
    fs.writeFileSync(beside("__main__.py"), made?.text ?? mainForDriver([...importedNames(readText(driver[0]!))]));
  return { sources, main, absent, imports: [...imports, ...(made?.imports ?? [])] };
}

function* importedFiles(source: string, root: string, folder: string): Generator<string> {
  for (const [, from = "", names = ""] of source.matchAll(
    /(?:\bfrom[ \t]+(\S+)[ \t]+)?\bimport[ \t]+(\([^)]*|[^\n;#]*)/g,
  )) {
    const dots = /^\.*/.exec(from)![0].length;
    for (const name of names.replace("(", "").split(",")) {
      let place = dots ? path.resolve(folder, "../".repeat(dots - 1)) : root;
      for (const part of `${from}.${name.trim().split(/\s/)[0]}`.match(/[\p{L}\p{N}_]{1,100}/gu)?.slice(0, 10) ?? []) {
        place = path.join(place, part);
        yield* [`${place}.py`, path.join(place, "__init__.py")];
      }
    }
  }
}
