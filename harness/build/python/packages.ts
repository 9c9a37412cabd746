// Installed Python packages are not copied into a build. They are found where they lie, each time that it is used.

import fs from "node:fs";
import path from "node:path";
import { append, remember } from "../../support/collections.js";
import { filesBelow, isFile, isFolder, stampOf } from "../../support/files.js";
import { hashValue } from "../../support/hash.js";
import { readText } from "../../support/saved-text.js";
import { pathsIn } from "../user-paths.js";

/** A larger package was installed by a tool, which changes the names in its folder whenever it installs what that needs. */
const MOST_FILES_READ = 300;
const IMPORTS =
  /\bfrom[ \t]+(\w+)[\w.]*[ \t]+import\b|\bimport[ \t]+([\w., \t]+)|(?:import_module|__import__)\(\s*["'](\w+)/g;
/** How `pip install -e` records where a package lies, when it does not use a plain .pth file. */
const EDITABLE = /'(\w+)': '([^']+)'/g;

/** The top-level names that a source may import. */
export function importedNames(source: string): string[] {
  return [...source.matchAll(IMPORTS)].flatMap(([, from, list, dynamic]) =>
    list ? list.split(",").flatMap((name) => /\w+/.exec(name)?.[0] ?? []) : (from ?? dynamic!),
  );
}

export interface UsedPackages {
  /** Changes with any of them. */
  id: string;
  env: Record<string, string>;
  reads: string[];
  lists: string[];
}

/** What one interpreter can import besides its standard library. */
export class PythonPackages {
  readonly #env: Record<string, string> = {};
  readonly #sites: string[];
  readonly #folders: string[] = [];
  /** By top-level name, each file or folder that could be it. */
  readonly #modules = new Map<string, string[]>();
  /** What bears on every program, whatever it imports. */
  readonly #always: unknown[] = [];
  readonly #entries: string[] = [];
  readonly #contents = new Map<string, { id: string; imports: string[] }>();

  /** `places` are the toolchain's. With `isOwn`, the user's own folders count too. */
  constructor(
    { site = "", userBase, userSite }: Record<string, string | undefined>,
    private readonly isOwn: boolean,
  ) {
    const given = isOwn ? pathsIn("PYTHONPATH") : [];
    const hasUserSite = isOwn && userBase && userSite && isFolder(userSite);
    if (given.length > 0) this.#env.PYTHONPATH = given.join(path.delimiter);
    if (hasUserSite) this.#env.PYTHONUSERBASE = userBase;
    this.#sites = [...site.split(path.delimiter), ...(hasUserSite ? [userSite] : [])].filter(isFolder);
    // These come before the standard library, so a new name there can change any program.
    for (const entry of given)
      this.#always.push(
        isFile(entry) ? stampOf(entry) : this.#addFolder(entry).filter((name) => /^\w+(\.py)?$/.test(name)),
      );
    for (const folder of this.#sites)
      for (const name of this.#addFolder(folder))
        if (/\.pth$|^__editable__.*\.py$/.test(name)) this.#addPointers(folder, name);
    this.#folders.push(...given.filter(isFile));
  }

  usedBy(imports: string[]): UsedPackages {
    const names = new Set([...imports, "sitecustomize", "usercustomize"]);
    const used = new Map<string, string>();
    for (const name of names) {
      for (const place of this.#modules.get(name) ?? []) {
        const contents = remember(this.#contents, place, () => describeModule(place));
        used.set(place, contents.id);
        for (const further of contents.imports) names.add(further);
      }
    }
    const id = hashValue([this.#env, this.#always, [...used], used.size > 0 && this.#entries]);
    if (!this.isOwn) return { id, env: {}, reads: this.#sites, lists: [] };
    return { id, env: this.#env, reads: [...this.#folders, ...used.keys()], lists: this.#folders.filter(isFolder) };
  }

  #addFolder(folder: string): string[] {
    if (!isFolder(folder)) return [];
    const names = fs.readdirSync(folder).filter((name) => name !== "__pycache__");
    this.#folders.push(folder);
    for (const name of names) {
      const module = /^(\w+)($|\.pyc?$|\.(.*\.)?(so|pyd)$)/.exec(name)?.[1];
      if (module) append(this.#modules, module, path.join(folder, name));
      if (module || /-info$/.test(name)) this.#entries.push(name);
    }
    return names;
  }

  /** Follows a file of a site folder that points to packages elsewhere. */
  #addPointers(folder: string, name: string): void {
    const text = isFile(path.join(folder, name)) ? readText(path.join(folder, name)) : "";
    this.#always.push(text);
    if (name.endsWith(".pth")) {
      for (const line of text.split("\n"))
        if (/^(?!#|import\s)\S/.test(line)) this.#addFolder(path.resolve(folder, line.trimEnd()));
      return;
    }
    for (const [, module, place] of text.matchAll(EDITABLE))
      for (const found of [place!, `${place}.py`]) if (path.isAbsolute(found)) append(this.#modules, module!, found);
  }
}

function describeModule(place: string): { id: string; imports: string[] } {
  const files = isFolder(place) ? filesBelow(place) : [place];
  const sources = files.length > MOST_FILES_READ ? [] : files.filter((file) => file.endsWith(".py") && isFile(file));
  return { id: hashValue(files.map(stampOf)), imports: sources.flatMap((file) => importedNames(readText(file))) };
}
