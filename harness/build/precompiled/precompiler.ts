import path from "node:path";
import type { Executor } from "../../exec/executor.js";
import type { Cache } from "../../support/cache.js";
import { DIST } from "../../support/installation.js";
import type { CompilerCall, CompilerFailure } from "../compiler.js";
import { callWithHeader, hasRoomForHeader, mayBeDueToHeader } from "./call.js";
import { startsWithHeader } from "./prelude.js";
import { type Compilation, type Recipe, recipeFor } from "./recipe.js";
import { findHeader, makeHeader, needsMaking } from "./store.js";

/** Making a header takes about as long as it saves in this many compilations. */
const PAYS_AFTER = 3;

type Compile = (call: CompilerCall) => Promise<CompilerFailure | undefined>;

/** Speeds C++ up with a precompiled bits/stdc++.h, and decides when to make one. No result depends on it. */
export class Precompiler {
  readonly #isOn = process.env.TSJUDGE_PRECOMPILE !== "0" && process.platform !== "win32";
  /** The headers that a compilation had to do without, by key. */
  readonly #missed = new Map<string, Recipe>();
  readonly #expected = new Set<string>();
  #expectsMany = false;

  constructor(
    private readonly executor: Executor,
    private readonly cache: Cache,
  ) {}

  /** Tells of sources that are about to be built, which may make it worth waiting for a header. */
  expect(sources: string[] | "many"): void {
    if (sources === "many") this.#expectsMany = true;
    else for (const source of sources) this.#expected.add(source);
  }

  /** Takes back what `expect` said of a source. */
  noteBuilding(source: string): void {
    this.#expected.delete(source);
  }

  /** Gives what `compile(compilation.call)` would. */
  async run(compilation: Compilation, compile: Compile): Promise<CompilerFailure | undefined> {
    const { call } = compilation;
    const recipe = this.#isOn && hasRoomForHeader(call.limits) ? recipeFor(compilation) : undefined;
    const folder = recipe && (await this.#obtain(recipe));
    if (!folder) return compile(call);
    try {
      const failure = await compile(callWithHeader(call, folder));
      // In a grading a CE costs points, so there it is always the plain compiler's.
      if (!failure || !(call.confined || mayBeDueToHeader(failure, folder))) return failure;
    } catch {
      // The header may have gone just now. Any other fault comes up again.
    }
    return compile(call);
  }

  /** Leaves the missed headers to a process that outlives this one. */
  async makeInBackground(): Promise<void> {
    try {
      const recipes = [...this.#missed.values()].filter((recipe) => needsMaking(this.cache, recipe));
      this.#missed.clear();
      if (recipes.length === 0) return;
      // Loading execa would take longer than starting the process does.
      const { spawn } = await import("node:child_process");
      const { PATH, TMPDIR, TSJUDGE_CACHE_MIB, TSJUDGE_RUNNER } = process.env;
      const own = { TSJUDGE_CACHE: this.cache.folder, TSJUDGE_RECIPES: JSON.stringify(recipes) };
      const env = { PATH, TMPDIR, TSJUDGE_CACHE_MIB, TSJUDGE_RUNNER, ...own };
      spawn(process.execPath, [path.join(DIST, "precompile.js")], { cwd: "/", env, detached: true, stdio: "ignore" })
        .on("error", () => {})
        .unref();
    } catch {
      // The next command that misses a header tries again.
    }
  }

  async #obtain(recipe: Recipe): Promise<string | undefined> {
    try {
      const found = findHeader(this.cache, recipe);
      if (found) return found;
      // One miss may be the only edited file among cached ones.
      const isRepeat = this.#missed.has(recipe.key);
      this.#missed.set(recipe.key, recipe);
      if (!isRepeat || !needsMaking(this.cache, recipe) || !this.#paysNow()) return undefined;
      await makeHeader(this.executor, this.cache, recipe);
      return findHeader(this.cache, recipe);
    } catch {
      // A header only saves time. If the machine is at fault, the compilation itself will say so.
      return undefined;
    }
  }

  /** The other slots go on without the header while it is made, so enough sources must be left after that. */
  #paysNow(): boolean {
    return this.#expectsMany || [...this.#expected].filter(startsWithHeader).length >= PAYS_AFTER * this.executor.jobs;
  }
}
