// A driver in a compiled language. The sources are copied so that the submission's own `main` gets another name.

import fs from "node:fs";
import path from "node:path";
import { readText } from "../../support/saved-text.js";
import { readJavaNames } from "../java.js";
import type { Language } from "../language.js";
import { withoutCommentsAndStrings } from "../source-text.js";
import { stageSources } from "../stage.js";
import { copyClean, type Stage, type Staged } from "../staged.js";

type DriverStage = Stage & { driver: string[] };

function write(file: string, text: string): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  return file;
}

/** Replaces whole matches in the code, and leaves comments and strings alone. */
function replaceInCode(text: string, pattern: RegExp, replacement: string): string {
  return [...withoutCommentsAndStrings(text).matchAll(pattern)].reduceRight(
    (edited, { 0: found, index }) => edited.slice(0, index) + replacement + edited.slice(index + found.length),
    text,
  );
}

function withoutClass(text: string, name: string | undefined): string {
  const declares = name && new RegExp(`\\b(class|object)\\s+${name}\\b`).test(withoutCommentsAndStrings(text));
  return declares
    ? replaceInCode(text, new RegExp(`\\b${name}\\b(?!\\s*\\(\\s*(string|\\)\\s*\\{))`, "g"), `Submitted${name}`)
    : text;
}

/** The class that holds a C# program's `Main`, with its namespace. */
function csharpMainOf(source: string): string[] {
  const code = withoutCommentsAndStrings(source);
  const before = code.slice(0, Math.max(0, code.search(/\bstatic\s[^;(){}]*\bMain\s*\(/)));
  const name = [...before.matchAll(/\bclass\s+(\w+)/g)].at(-1)?.[1];
  return name ? [/\bnamespace\s+([\w.]+)/.exec(before)?.[1] ?? [], name].flat() : [];
}

/** A submission's text as it can stand beside the driver's. */
function besideDriver({ kind, extensions }: Language, text: string, driver: string): string {
  if (kind === "java" || kind === "kotlin") {
    const packageLine = /^[ \t]*package\s+[\w.]+;?/m;
    const moved = `${packageLine.exec(withoutCommentsAndStrings(driver))?.[0] ?? ""} ${replaceInCode(text, new RegExp(packageLine, "gm"), "")}`;
    return withoutClass(moved, readJavaNames(driver).mainClass?.split(".").at(-1));
  }
  if (kind === "dotnet" || kind === "mono")
    return withoutClass(replaceInCode(text, /\bMain(?=\s*\()/g, "SubmittedMain"), csharpMainOf(driver).at(-1));
  if (kind === "go")
    return replaceInCode(text, /^package \w+/gm, "package main").replace(/^func main\(/m, "func submittedMain(");
  return extensions.includes(".rs") ? text.replace(/\bfn main\(/, "fn submitted_main(") : text;
}

/** A wrapper that includes a submission's file where it lies, so that its own includes are found, with `main` renamed. */
const withoutMain = (file: string): string => `#define main submitted_main\n#include "${file}"\n#undef main\n`;

/** With `joined`, the submission and the driver are one unit, for a driver that does not declare what it calls. */
function stageC(language: Language, stage: DriverStage, joined: boolean): Staged {
  const { files, driver, work } = stage;
  const folder = path.join(work, "driver");
  const own = new Map(driver.map((file) => copyClean(file, path.join(folder, path.basename(file)))));
  const placed = stageSources(language, stage).sources;
  const [entry, ...companions] = [...placed.keys()] as [string, ...string[]];
  const included = driver.flatMap(
    (file) => readText(file).match(/(?<=^[ \t]*#[ \t]*include[ \t]*")[\w.-]+(?=")/gm) ?? [],
  );
  const isSource = (name: string): boolean => language.extensions.includes(path.extname(name));
  const missing = included.filter((name) => !own.has(path.join(folder, name)));
  const standsForEntry = (name: string): boolean =>
    name === path.basename(files[0]!) || !fs.existsSync(path.resolve(files[0]!, "..", name));
  const alias = missing.find(standsForEntry);
  if (alias) write(path.join(folder, alias), `#pragma once\n${withoutMain(entry)}`);
  const [main, ...helpers] = [...own.keys()].filter(
    (file) => isSource(file) && !included.includes(path.basename(file)),
  );
  const unit = (name: string, text: string): string => write(path.join(work, name + language.extensions[0]), text);
  const apart = [
    ...(alias || joined ? [] : [entry]),
    ...companions.filter((file) => !missing.includes(path.basename(file))),
  ];
  const units = [
    joined && !alias ? unit("joined", `${withoutMain(entry)}#include "${main}"\n`) : main!,
    ...helpers,
    ...apart.map((file, at) => unit(`submitted${at}`, withoutMain(file))),
  ];
  const sources = new Map(units.map((file) => [file, own.get(file) ?? files[0]!]));
  return { sources, libraries: new Map([...own, ...placed]), main: "main", absent: [], headers: folder };
}

/** Like `stageSources`, with the driver as the entry. The submission's entry is called `solution`. */
export function stageWithDriver(language: Language, stage: DriverStage, joined: boolean): Staged {
  if (language.kind === "c") return stageC(language, stage, joined);
  const { files, driver, work, output } = stage;
  const driverText = readText(driver[0]!);
  const folder = language.compile ? path.join(work, "driver") : output;
  const extension = path.extname(files[0]!);
  const copies = new Map(driver.map((file) => copyClean(file, path.join(folder, path.basename(file)))));
  for (const [at, file] of files.entries()) {
    const name = at === 0 ? `solution${extension}` : path.basename(file).replace(/^solution\./i, "more_$&");
    copies.set(write(path.join(folder, name), besideDriver(language, readText(file), driverText)), file);
  }
  const [main] = copies.keys();
  if (extension === ".rs" && !/\bmod\s+solution\b|"solution\.rs"/.test(driverText))
    fs.appendFileSync(main!, '\ninclude!("solution.rs");\n');
  if (!language.compile) return { sources: copies, main: path.basename(main!), absent: [] };
  const isSource = (file: string): boolean => language.extensions.includes(path.extname(file));
  const staged = stageSources(language, { ...stage, files: [...copies.keys()].filter(isSource) });
  const sources = new Map([...staged.sources].map(([file, copy]) => [file, copies.get(copy)!]));
  // Statements outside any class would otherwise take the place of the driver's Main.
  const mainClass = language.kind === "dotnet" ? csharpMainOf(driverText).join(".") : "";
  return { ...staged, sources, flags: mainClass ? [`-main:${mainClass}`] : [] };
}
