import { Builder } from "../build/builder.js";
import { Precompiler } from "../build/precompiled/precompiler.js";
import { Executor, type ExecutorOptions } from "../exec/executor.js";
import type { BuildSettings } from "../problem/workspace.js";
import { Cache } from "../support/cache.js";
import { remember } from "../support/collections.js";

/** What may outlive a call, and be shared by many: the cache, the processes and the compilers. */
export class Host {
  readonly cache: Cache;
  readonly executor: Executor;
  readonly precompiler: Precompiler;
  readonly #builders = new Map<string, Builder>();

  constructor(options: ExecutorOptions & { cacheFolder?: string }) {
    this.cache = new Cache(options.cacheFolder);
    this.executor = new Executor(this.cache, options);
    this.precompiler = new Precompiler(this.executor, this.cache);
  }

  builderFor({ languages, compileLimits }: BuildSettings): Builder {
    const key = JSON.stringify([languages, compileLimits]);
    return remember(
      this.#builders,
      key,
      () => new Builder(this.executor, this.cache, this.precompiler, languages, compileLimits),
    );
  }

  /** Makes later sessions look for the toolchains again, as they may have been installed or upgraded since. */
  forgetToolchains(): void {
    this.#builders.clear();
  }

  async close(): Promise<void> {
    const wasInterrupted = this.executor.signal.aborted;
    await this.executor.close();
    this.cache.close();
    if (!wasInterrupted) await this.precompiler.makeInBackground();
  }
}
