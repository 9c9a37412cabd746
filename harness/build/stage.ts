import fs from "node:fs";
import path from "node:path";
import { readHead } from "../support/files.js";
import { decodeText, readText } from "../support/saved-text.js";
import { writeDotnetFiles } from "./dotnet.js";
import { readJavaNames, readKotlinMain } from "./java.js";
import type { Language } from "./language.js";
import { stagePython } from "./python/stage.js";
import { copyClean, type Stage, type Staged } from "./staged.js";

/** Puts the sources where, and under the names that, the compiler wants them. */
export function stageSources(language: Language, stage: Stage): Staged {
  const { files, output, work } = stage;
  if (language.kind === "java") return stageJava(stage);
  if (language.kind === "kotlin") return stageKotlin(stage);
  if (language.kind === "dotnet") writeDotnetFiles(work, output);
  if (language.kind === "go") return stageGo(stage);
  if (language.kind === "python") return stagePython(stage);
  const place = (file: string): [string, string] => {
    if (!language.compile) return copyClean(file, path.join(output, path.basename(file)));
    // A source is compiled where it lies, so that its includes are found. Only UTF-16 is copied, as no compiler reads it.
    const wide = readHead(file, 4).includes(0);
    return wide ? copyClean(file, path.join(work, path.basename(file))) : [file, file];
  };
  return { sources: new Map(files.map(place)), main: path.basename(files[0]!), absent: [] };
}

function stageJava({ files, work }: Stage): Staged {
  const sources = new Map<string, string>();
  let main: string | undefined;
  let hasCompact = false;
  for (const [index, file] of files.entries()) {
    // Decoding and encoding again turns comments in a legacy encoding into harmless replacement characters.
    const text = decodeText(fs.readFileSync(file));
    const { fileName = "Main", mainClass, isCompact } = readJavaNames(text);
    const target = path.join(work, String(index), `${fileName.slice(0, 80)}.java`);
    fs.mkdirSync(path.dirname(target));
    fs.writeFileSync(target, text);
    sources.set(target, file);
    main ??= mainClass;
    hasCompact ||= Boolean(isCompact);
  }
  return { sources, main: main ?? "Main", absent: [], isCompact: hasCompact };
}

/** Kotlin names a class after each file, so the files get names that are known. */
function stageKotlin({ files, work }: Stage): Staged {
  const sources = new Map(files.map((file, index) => copyClean(file, path.join(work, `Main${index || ""}.kt`))));
  return { sources, main: readKotlinMain(readText(files[0]!)), absent: [] };
}

/** Go gives meaning to endings such as _test.go, so the files get plain names. Its HOME is `work`. */
function stageGo({ files, work }: Stage): Staged {
  const imported = files.flatMap((file) => readText(file).match(/(?<=")[\w-][\w.-]*(\/[\w-][\w.-]*)+(?=")/g) ?? []);
  const [sources, libraries] = [new Map<string, string>(), new Map<string, string>()];
  for (const [index, file] of files.entries()) {
    const name = `source${index}.go`;
    const folder = path.dirname(file);
    // A package of the program's own goes where Go looks for the path that it is imported by.
    const route =
      folder !== path.dirname(files[0]!) && imported.find((text) => text.endsWith(`/${path.basename(folder)}`));
    if (route) libraries.set(...copyClean(file, path.join(work, "go/src", route, name)));
    else sources.set(...copyClean(file, path.join(work, name)));
  }
  return { sources, libraries, main: path.basename(files[0]!), absent: [] };
}
