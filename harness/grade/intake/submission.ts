// Chooses, among one student's files, the program for a problem.

import path from "node:path";
import { findLanguage } from "../../build/languages.js";
import { entryHintsOf, findProgram, isOfProgram } from "../../problem/program-files.js";
import type { Problem } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { decodeText } from "../../support/saved-text.js";
import { listFirst } from "../../support/text.js";
import type { StagedProgram } from "../types.js";
import type { HandedFile } from "./gather.js";
import type { Named } from "./names.js";
import { Project } from "./project.js";
import { stageProgram } from "./stage.js";

const READS_INPUT = /stdin|\binput\(|readline|readFileSync|open\(0|scanf|\bcin\b|System\.in|ReadLine/;
/** Files that are not read, and in which a program could be. */
const MAY_HOLD_PROGRAM = /\.(rar|7z|tar|t?gz|xz|bz2|egg|alz|ipynb|jar|txt|rtf)$/i;

/** A program. `file` and `candidates` are the student's own names. */
export interface HandedProgram {
  staged: StagedProgram;
  file: string;
  /** Its sources among the staged files, the main one first. */
  sources: string[];
  /** What had to be guessed, if anything. */
  guess?: string;
  /** Other programs, which may be the one that was meant if this one fails. */
  candidates: string[];
  /** Sources that were left aside or taken for its parts, and files that were not read. They matter if it passes no case. */
  fallbacks: string[];
  unread: string[];
}

/** What a student handed in for one problem: a program, or the reason that there is none. */
export type Handed =
  | HandedProgram
  | {
      reason: string;
      candidates: string[];
      /** Every file is plainly for another problem, so there is nothing to decide. */
      isUnattempted?: boolean;
    };

export class Submission {
  /** The student's own names of the files that went into a program. */
  readonly used = new Set<string>();
  readonly #project: Project;

  constructor(
    readonly session: Session,
    readonly named: Named,
  ) {
    this.#project = new Project(named.files);
  }

  #file = (name: string): HandedFile => this.named.files.get(name)!;
  #own = (name: string): string => this.#file(name).own;
  #isSource = (name: string): boolean => findLanguage(this.session.builder.languages, name) !== undefined;
  #textOf = (name: string): string => decodeText(this.#file(name).content!);

  /** Without build output and backups, as long as that leaves a program. */
  #current(names: string[]): string[] {
    return this.#project.signs.reduce((left, isAside) => {
      const rest = left.filter((name) => !isAside(name));
      return rest.some((name) => this.#isSource(name) && isOfProgram(name)) ? rest : left;
    }, names);
  }

  /** `names` are the files for this problem, and `shared` those for none, which may be a library. */
  programFor(problem: Problem, names: string[], shared: string[], chosen: string | undefined): Handed {
    const forced = [...this.named.files].find(([, { own }]) => own === chosen)?.[0];
    const usable = forced ? [...names, forced].filter((name) => this.#file(name).content) : names;
    const current = this.#current(usable);
    const pool = [
      ...new Set([...(forced && !current.includes(forced) ? [] : current), ...this.#beside(forced, usable)]),
    ];
    const sources = (names.length > 0 ? pool : shared).filter(this.#isSource);
    const none = (reason: string): Handed => ({
      reason,
      candidates: sources.filter((name) => this.#file(name).content).map(this.#own),
    });
    if (pool.length === 0 && [...this.named.files.keys()].some((name) => !isGitignore(name)))
      return { ...none(`it has no file or folder named after ${problem.id}`), isUnattempted: shared.length === 0 };
    const unread = pool.map(this.#file).find(({ fault }) => fault);
    if (unread) return none(`${unread.own} ${unread.fault}`);

    const hints = { languages: this.session.builder.languages, ...entryHintsOf(problem), textOf: this.#textOf };
    const usual = findProgram(pool, hints);
    // A chosen copy of a file that the usual program imports is a part of that, and not the entry.
    const isPart = forced && this.named.copied.has(forced) && "file" in usual && !usual.unused.includes(forced);
    const entry = forced && !isPart ? forced : this.#project.entryAmong(sources, "reason" in usual);
    const program = entry ? findProgram(pool, { ...hints, entry }) : usual;
    if ("reason" in program) return none(`it ${program.reason}`);
    const { file, companions = [], unused } = program;
    if (!this.#textOf(file).trim()) return none(`${this.#own(file)} is empty`);

    const parts = [file, ...pool.filter((name) => name !== file && this.#file(name).content && !unused.includes(name))];
    for (const name of parts) this.used.add(this.#own(name));
    const copied = parts.find((name) => this.named.differingCopies.has(name) && isCode(name));
    const differingCopies = copied ? this.named.differingCopies.get(copied)! : [];
    const isOther = (name: string): boolean =>
      name !== file && Boolean(this.#file(name).content) && this.#isSource(name) && this.#textOf(name).trim() !== "";
    const others = unused.filter((name) => isOther(name) && isOfProgram(name));
    const fallbacks = names.filter(
      (name) =>
        isOther(name) && !others.includes(name) && (!parts.includes(name) || READS_INPUT.test(this.#textOf(name))),
    );
    const isUnread = (name: string): boolean =>
      MAY_HOLD_PROGRAM.test(name) &&
      (!/\.txt$/i.test(name) || (Boolean(this.#file(name).content) && READS_INPUT.test(this.#textOf(name))));
    const earlier = this.#file(file).isEarlier
      ? `its last attempt has no program, so ${this.#own(file)} of an earlier one was judged`
      : undefined;
    return {
      ...this.#stage(file, companions, [
        ...parts,
        ...this.#current([...parts, ...shared]).filter((name) => this.#isMentioned(name, parts)),
      ]),
      file: this.#own(file),
      guess: copied
        ? `${this.#own(copied)} was judged, as it seems newer than ${listFirst(differingCopies, 3)}`
        : earlier,
      candidates: [...differingCopies, ...others.map(this.#own)],
      fallbacks: fallbacks.map(this.#own),
      unread: names.filter(isUnread).map(this.#own),
    };
  }

  /** A chosen file that seemed to be a backup comes with those beside it. */
  #beside(forced: string | undefined, names: string[]): string[] {
    const folder = forced?.replace(/[^/]*$/, "");
    return folder === undefined
      ? []
      : names.filter((name) => name === forced || (folder !== "" && name.startsWith(folder)));
  }

  #isMentioned(name: string, parts: string[]): boolean {
    return (
      Boolean(this.#file(name).content) &&
      parts.some((part) => this.#textOf(part).includes(path.posix.parse(name).name))
    );
  }

  /** Everything is staged, as a file that was left aside may yet be imported. */
  #stage(file: string, companions: string[], shown: string[]): Pick<HandedProgram, "staged" | "sources"> {
    const { cache } = this.session;
    const kept = new Map(
      [...this.named.files].flatMap(([name, { content }]) =>
        content && !isGitignore(name) ? [[name, content] as const] : [],
      ),
    );
    if (kept.size > 1)
      return { staged: stageProgram(cache, kept, file, companions), sources: [...new Set(shown)].filter(isCode) };
    const main = `main${path.extname(file)}`;
    return { staged: stageProgram(cache, new Map([[main, kept.get(file)!]]), main, []), sources: [main] };
  }
}

export const isGitignore = (name: string): boolean => name.endsWith(".gitignore");
const isCode = (name: string): boolean => !/\.(json|txt|gitignore)$/i.test(name);
