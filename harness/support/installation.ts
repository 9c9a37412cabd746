import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

declare const BUILD: { version: string; id: string } | undefined;

const here = path.dirname(fileURLToPath(import.meta.url));
const bundled = typeof BUILD !== "undefined";

/** The folder of the built package. Unbundled source, as the tests import it, uses the last build. */
export const DIST = bundled ? here : path.join(here, "../../dist");

export const VERSION = bundled ? BUILD.version : "0.0.0";

/** Changes with any change to the harness, so that nothing cached by other code is trusted. */
export const HARNESS_ID = bundled ? BUILD.id : `source-${process.pid}`;

/** Loads a package from node_modules when it is first needed, so that commands without that need start sooner. */
export function loadLibrary<T>(name: string): T {
  return createRequire(import.meta.url)(name);
}

/** The file that `loadLibrary` loads. */
export const libraryPath = (name: string): string => createRequire(import.meta.url).resolve(name);
