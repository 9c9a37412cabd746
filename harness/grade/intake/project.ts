// What a project's own settings, and the names of its folders, say about its files.

import path from "node:path";
import ignore from "ignore";
import { parse } from "jsonc-parser";
import { decodeText } from "../../support/saved-text.js";
import type { HandedFile } from "./gather.js";

const BUILT_FOLDER = /(^|\/)(dist|build|out|target|coverage|htmlcov|cmake-build-[^/]*)\//i;
const BACKUP_FOLDER =
  /(^|\/)([^/]*[-_ ])?(old|older|backups?|bak|archived?|previous|drafts?|백업|이전)([-_ ]?(\d+|versions?|files|code))?\//i;
const BACKUP_FILE = /(^|\/)(old|backup)[-_ ][^/]+$|[-_ .](old|backup|bak|orig|백업)\d*\.\w+$/i;
/** What students write to try their program out, and which may import it. */
const OWN_TOOL =
  /(^|\/)((examples?|demos?)\/|(check(er)?|try(_?it)?|stress|bench(mark)?|(run_?)?tests?|tester|gen(erator)?|brute(_?force)?|setup|conftest)\.\w+$)/i;
const EARLIER_FOLDER = /^attempt \d+\//;
const SCRIPT_PATH = /[\w./-]+\.[cm]?[jt]s\b/g;

const { join, dirname, basename } = path.posix;

interface Settings {
  compilerOptions?: { outDir?: unknown };
  main?: unknown;
  scripts?: { start?: unknown; dev?: unknown };
}

export class Project {
  readonly #outputs: string[] = [];
  readonly #ignoring: { folder: string; rules: ignore.Ignore }[] = [];
  /** The scripts that a package.json starts with. */
  readonly #started: string[] = [];
  /** Those that it names as its main file, which `npm init` fills in without asking. */
  readonly #mains: string[] = [];

  constructor(readonly files: Map<string, HandedFile>) {
    for (const { own, content } of files.values()) {
      const [folder, name] = [dirname(own), basename(own)];
      if (content && name === ".gitignore")
        this.#ignoring.push({
          folder: folder === "." ? "" : `${folder}/`,
          rules: ignore({ allowRelativePaths: true }).add(decodeText(content)),
        });
      if (!content || !/^(tsconfig.*|package)\.json$/.test(name)) continue;
      const { compilerOptions, main, scripts } = (parse(decodeText(content)) ?? {}) as Settings;
      const scriptsIn = (text: unknown): string[] =>
        (String(text).match(SCRIPT_PATH) ?? []).map((script) => join(folder, script));
      const outputs = [
        compilerOptions?.outDir,
        /--out-?dir[= ](\S+)/i.exec(JSON.stringify(scripts) ?? "")?.[1]?.replace(/".*/, ""),
      ];
      for (const output of outputs) if (typeof output === "string") this.#outputs.push(join(folder, output, "/"));
      this.#started.push(...scriptsIn(scripts?.start), ...scriptsIn(scripts?.dev));
      this.#mains.push(...scriptsIn(main));
    }
  }

  /** Ways to tell that a file is not the student's current source, the surest first. */
  get signs(): ((name: string) => boolean)[] {
    return [
      (name) => Boolean(this.files.get(name)!.isEarlier),
      (name) => EARLIER_FOLDER.test(name),
      (name) => /\.[cm]?js$/.test(name) && this.#outputs.some((folder) => name.startsWith(folder)),
      (name) => BUILT_FOLDER.test(name),
      (name) => BACKUP_FOLDER.test(name) || BACKUP_FILE.test(name),
      (name) =>
        this.#ignoring.some(({ folder, rules }) => name.startsWith(folder) && rules.ignores(name.slice(folder.length))),
      (name) => OWN_TOOL.test(name),
    ];
  }

  /** The source that package.json starts, or that the file it starts is made from. `orMain` goes by its main file too. */
  entryAmong(sources: string[], orMain: boolean): string | undefined {
    const stem = (name: string): string => basename(name).replace(/\.[cm]?[jt]s$/, "");
    for (const script of [...this.#started, ...(orMain ? this.#mains : [])]) {
      const namesakes = sources.filter((name) => stem(name) === stem(script));
      if (sources.includes(script) || namesakes.length === 1) return sources.includes(script) ? script : namesakes[0];
    }
    return undefined;
  }
}
