import { Builder } from "../build/builder.js";
import { Executor, type ExecutorOptions } from "../exec/executor.js";
import type { BuildSettings } from "../problem/workspace.js";
import { Cache } from "../support/cache.js";
import { remember } from "../support/collections.js";

/** What may outlive a call, and be shared by many: the cache, the processes and the compilers. */
export class Host {
  readonly cache: Cache;
  readonly executor: Executor;
  readonly #builders = new Map<string, Builder>();

  constructor(options: ExecutorOptions & { cacheFolder?: string }) {
    this.cache = new Cache(options.cacheFolder);
    this.executor = new Executor(this.cache, options);
  }

  builderFor({ languages, compileLimits }: BuildSettings): Builder {
    const key = JSON.stringify([languages, compileLimits]);
    return remember(this.#builders, key, () => new Builder(this.executor, this.cache, languages, compileLimits));
  }

  /** Makes later sessions look for the toolchains again, as they may have been installed or upgraded since. */
  forgetToolchains(): void {
    this.#builders.clear();
  }

  async close(): Promise<void> {
    await this.executor.close();
    this.cache.close();
  }
}
