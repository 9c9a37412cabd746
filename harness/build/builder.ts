import fs from "node:fs";
import path from "node:path";
import type { Executor } from "../exec/executor.js";
import type { RunLimits } from "../exec/types.js";
import type { Cache } from "../support/cache.js";
import { remember } from "../support/collections.js";
import { explainFileError, InputError, MissingToolchainError } from "../support/errors.js";
import { removeTree, statOf } from "../support/files.js";
import { hashValue } from "../support/hash.js";
import { DIST, HARNESS_ID } from "../support/installation.js";
import { MIB } from "../support/text.js";
import { COMPILE_LIMITS } from "./compiler.js";
import { chooseCalling } from "./driver/choose.js";
import { withinTime } from "./esbuild.js";
import { checkCompiler, writeExample } from "./example.js";
import { Fingerprints, filesIn, isOfContent, type Prints, type Snapshot } from "./fingerprints.js";
import type { Language, LanguageTable } from "./language.js";
import { requireLanguage, variantOf } from "./languages.js";
import { type CompileJob, compileNatively } from "./native.js";
import type { Precompiler } from "./precompiled/precompiler.js";
import { programFor } from "./program.js";
import { PythonPackages } from "./python/packages.js";
import { SOURCE_LIMIT_MIB } from "./script/read-modules.js";
import { writeScript } from "./script/script.js";
import { findToolchain, type Toolchain } from "./toolchain.js";
import { findTypeErrors } from "./typecheck.js";
import type { Build, BuildOptions, Built, Compiled, Failure, Success } from "./types.js";
import { NO_USER_PATHS, userPathsFor } from "./user-paths.js";

const KIT = path.join(DIST, "kit.cjs");

/** What the cache holds for one build. All of it is checked before it is used. */
interface BuildRecord extends Snapshot, Pick<Success, "main" | "script" | "imports"> {
  id: string;
  folder: string;
  outputs: Prints;
}

interface FailureRecord extends Snapshot {
  message: string;
}

type SourceJob = Omit<CompileJob, "output"> & { languageId: string };

/** Turns sources into programs, compiling only what the cache does not hold. */
export class Builder {
  readonly #toolchains = new Map<string, Promise<Toolchain>>();
  readonly #rows = new Map<string, Language>();
  readonly #rowIds = new Map<Language, string>();
  readonly #packages = new Map<string, PythonPackages>();
  readonly #building = new Map<string, Promise<Build>>();
  readonly #examples = new Map<string, Promise<Compiled>>();
  readonly #fingerprints: Fingerprints;

  constructor(
    readonly executor: Executor,
    readonly cache: Cache,
    readonly precompiler: Precompiler,
    readonly languages: LanguageTable,
    readonly limits: RunLimits = COMPILE_LIMITS,
  ) {
    this.#fingerprints = new Fingerprints(cache);
  }

  /** Throws MissingToolchainError. */
  toolchain(id: string): Promise<Toolchain> {
    return remember(this.#toolchains, id, () => findToolchain(this.languages[id]!, this.cache));
  }

  /** The id of a file's language, or of the one that stands in for it here. */
  async languageOf(file: string): Promise<string> {
    const id = requireLanguage(this.languages, file);
    const { orElse } = this.languages[id]!;
    return orElse && this.languages[orElse] && !(await this.#isInstalled(id)) && (await this.#isInstalled(orElse))
      ? orElse
      : id;
  }

  async #isInstalled(id: string): Promise<boolean> {
    try {
      return Boolean(await this.toolchain(id));
    } catch (error) {
      // Any other fault comes up again when the toolchain is used.
      return !(error instanceof MissingToolchainError);
    }
  }

  /** A language's row as these options change it. It is the same object each time. */
  row(id: string, options: BuildOptions): Language {
    const key = JSON.stringify([id, options.onlineJudge, options.sanitize, options.nodeStack]);
    return remember(this.#rows, key, () => variantOf(this.languages[id]!, options));
  }

  async build(file: string, options: BuildOptions = {}): Promise<Build> {
    this.cache.checkKept([file]);
    this.precompiler.noteBuilding(file);
    const job = await this.#jobFor(checkedSource(file), await this.languageOf(file), options);
    const { source, language, toolchain, typecheck, userPaths } = job;
    const rowId = remember(this.#rowIds, language, () => hashValue([HARNESS_ID, language, toolchain.id]));
    const recipe = [rowId, typecheck, userPaths, job.plan, job.driver?.map((file) => path.basename(file))];
    const hash = this.cache.hashOf(source);
    // A build made without the sandbox may hold what it should never have read.
    const confined = options.confineTo && Boolean(await this.executor.sandbox());
    const { companions, confineTo, hosted, includes } = options;
    const key = hashValue([recipe, source, hash, { companions, confineTo, hosted, includes }, job.driver, confined]);

    const known = this.cache.read<BuildRecord | FailureRecord>("sources", key);
    if (known && (await this.#fingerprints.holds(known, source))) {
      if ("message" in known) return { ok: false, message: known.message, inputs: filesIn(known.inputs), cached: true };
      if (this.#fingerprints.match(known.outputs)) return this.#toBuilt(known, job);
    }
    return remember(this.#building, key, async () => {
      try {
        const result = await this.#compileAndStore(job, { key, recipe, hash });
        if ("outputs" in result) return this.#toBuilt(result, job);
        this.cache.checkKept([source, ...(companions ?? [])]);
        await this.checkToolchain(job.languageId, options, result.message);
        const snapshot = this.#fingerprints.take(result);
        if (result.repeatable && snapshot.inputs[source] === hash)
          this.cache.write("sources", key, { message: result.message, ...snapshot });
        return result;
      } catch (error) {
        throw this.executor.explain(error);
      } finally {
        this.#building.delete(key);
      }
    });
  }

  /** A script with other text in its entry file, for this session only. Undefined if that does not compile. */
  async buildVariant({ source, program }: Built, text: string, options: BuildOptions): Promise<Built | undefined> {
    const folder = this.executor.temporary.newFolder("variant");
    const job = await this.#jobFor(source, program.language, options);
    const compiled = await writeScript({ entry: source, entryText: text, self: KIT }, folder, job);
    if (!compiled.ok) return undefined;
    const record = {
      ...compiled,
      ...this.#fingerprints.take(compiled),
      id: hashValue([program.id, text]),
      folder,
      outputs: {},
    };
    return this.#toBuilt(record, job);
  }

  /** Throws MissingToolchainError if not even an empty program compiles. `complaint` is what was said of a solution. */
  async checkToolchain(id: string, options: BuildOptions = {}, complaint?: string): Promise<void> {
    const confined = Boolean(options.confineTo && (await this.executor.sandbox()));
    const example = writeExample(this.languages[id]!, this.cache);
    const compile = (isConfined: boolean): Promise<Compiled> =>
      this.#compileExample(id, options, example.file, isConfined);
    await checkCompiler(compile, { name: this.languages[id]!.name, example, confined, complaint });
  }

  async #compileExample(id: string, options: BuildOptions, file: string, confined: boolean): Promise<Compiled> {
    const { onlineJudge, sanitize } = options;
    const job = await this.#jobFor(file, id, {
      onlineJudge,
      sanitize,
      confineTo: confined ? path.dirname(file) : undefined,
    });
    const key = hashValue([HARNESS_ID, job.language, job.toolchain.id, job.userPaths, process.env.PATH, confined]);
    // It takes as long as the compilation that failed. So only a grading, where a CE costs points, tries it anew.
    const known = !options.confineTo && this.cache.read<Compiled>("toolchains", key);
    if (known) return known;
    const compiled = await remember(this.#examples, key, () => {
      // Where a solution's build goes, so that it meets the same disk.
      const output = this.cache.newFolder("builds", key);
      return this.#compile({ ...job, limits: COMPILE_LIMITS, output }).finally(() => removeTree(output));
    });
    if (compiled.ok) this.cache.write("toolchains", key, compiled);
    return compiled;
  }

  async #jobFor(source: string, languageId: string, options: BuildOptions): Promise<SourceJob> {
    const language = this.row(languageId, options);
    const toolchain = await this.toolchain(languageId);
    const typecheck = Boolean(options.typecheck) && languageId === "typescript";
    const userPaths = options.confineTo ? NO_USER_PATHS : userPathsFor(language);
    const calling = chooseCalling(source, language, options, this.languages);
    return {
      ...options,
      ...calling,
      typecheck,
      source,
      languageId,
      language,
      toolchain,
      userPaths,
      limits: this.limits,
    };
  }

  async #compileAndStore(
    job: SourceJob,
    { key, recipe, hash }: { key: string; recipe: unknown; hash: string | null },
  ): Promise<BuildRecord | Failure> {
    const folder = this.cache.newFolder("builds", key);
    const started = Date.now() + 1;
    const compiled = await this.#compile({ ...job, output: folder }).catch((error: unknown) => {
      removeTree(folder);
      throw error;
    });
    if (!compiled.ok) {
      removeTree(folder);
      return compiled;
    }

    const snapshot = this.#fingerprints.take(compiled);
    const made = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => path.join(folder, name));
    const nameOf = (file: string): string => (file === job.source ? "" : path.relative(path.dirname(job.source), file));
    const present = Object.entries({ ...snapshot.consulted, ...snapshot.inputs }).filter(([, print]) => print);
    const contents = present.map(([file, print]) => [nameOf(file), print]).sort();
    const targets = snapshot.resolutions.map(({ file }) => file && nameOf(file));
    // A file saved during the compilation may or may not be in the program.
    const wasSaved = ([file, print]: [string, string | null]): boolean =>
      isOfContent(print) && (statOf(file)?.ctimeMs ?? 0) > started;
    const edited = snapshot.inputs[job.source] !== hash || present.some(wasSaved);
    const id = hashValue([recipe, contents, targets, edited && folder]);
    const { main, script, imports } = compiled;
    const record = { id, folder, main, script, imports, ...snapshot, outputs: this.#fingerprints.of(made) };
    for (const file of [folder, ...made]) this.cache.noteWritten(statOf(file)?.size ?? 0);
    if (!edited) this.cache.write("sources", key, record);
    return record;
  }

  async #compile(job: CompileJob): Promise<Compiled> {
    const { source, confineTo, limits } = job;
    if (job.language.kind !== "script") return compileNatively(job, this.executor, this.cache, this.precompiler);

    const self = job.hosted ? undefined : KIT;
    const compiled = await withinTime(limits.cpuMs, writeScript({ entry: source, confineTo, self }, job.output, job));
    if (!compiled.ok || !job.typecheck) return compiled;
    const checked = await findTypeErrors(source, this.executor, { limits, confineTo, supplies: Boolean(job.plan) });
    const inputs = [...compiled.inputs, ...checked.inputs];
    return checked.failure ? { ok: false, ...checked.failure, inputs } : { ...compiled, inputs };
  }

  #toBuilt(record: BuildRecord, job: SourceJob): Built {
    const installed = (): PythonPackages => new PythonPackages(job.toolchain.places, !job.confineTo);
    const packages =
      record.imports &&
      remember(this.#packages, `${job.languageId} ${!job.confineTo}`, installed).usedBy(record.imports);
    const files = { outputs: Object.keys(record.outputs), inputs: filesIn(record.inputs) };
    return {
      ok: true,
      program: programFor(record, job, packages),
      source: job.source,
      folder: record.folder,
      ...files,
    };
  }
}

function checkedSource(file: string): string {
  try {
    const source = fs.realpathSync.native(file);
    const stats = fs.statSync(source);
    if (!stats.isFile()) throw new InputError(`${file}: this is not a file. Name a source file.`);
    if (stats.size <= SOURCE_LIMIT_MIB * MIB) return source;
    throw new InputError(`${file}: larger than the ${SOURCE_LIMIT_MIB} MiB that a source file may be. Cut it down.`);
  } catch (error) {
    throw explainFileError(error, file);
  }
}
