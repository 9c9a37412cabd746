// `paths` and `baseUrl` of a submission's tsconfig.json. esbuild would follow them out of the submission.

import path from "node:path";
import { parse } from "jsonc-parser";
import { isFile } from "../../support/files.js";
import { ancestors, isInside } from "../../support/paths.js";
import { readText } from "../../support/saved-text.js";

const DEEPEST_BASE = 5;

interface Aliases {
  baseUrl?: string;
  paths?: Record<string, unknown>;
  /** The folder of the file that has `paths`. */
  home?: string;
}

function readAliases(file: string, confineTo: string, depth = 0): Aliases {
  if (depth > DEEPEST_BASE || !isInside(confineTo, file) || !isFile(file)) return {};
  const { extends: bases, compilerOptions } = parse(readText(file)) ?? {};
  const { baseUrl, paths } = compilerOptions ?? {};
  const home = path.dirname(file);
  const inherited = [bases]
    .flat()
    .slice(0, DEEPEST_BASE)
    .flatMap((base) =>
      typeof base === "string"
        ? readAliases(path.resolve(home, base.replace(/(\.json)?$/, ".json")), confineTo, depth + 1)
        : [],
    );
  const own = {
    ...(typeof baseUrl === "string" && { baseUrl: path.resolve(home, baseUrl) }),
    ...(paths && { paths, home }),
  };
  return Object.assign({}, ...inherited, own);
}

/** The places that an import in this folder may stand for, in order. */
export function aliasedPlaces(specifier: string, folder: string, confineTo: string): string[] {
  const files = [...ancestors(folder)].flatMap((above) =>
    ["tsconfig.json", "jsconfig.json"].map((name) => path.join(above, name)),
  );
  const file = files.find((candidate) => isInside(confineTo, candidate) && isFile(candidate));
  const { baseUrl, paths = {}, home = folder } = file ? readAliases(file, confineTo) : {};
  const longestFirst = Object.entries(paths).sort(([a], [b]) => b.split("*")[0]!.length - a.split("*")[0]!.length);
  const mapped = longestFirst.flatMap(([pattern, targets]) => {
    const [start = "", end] = pattern.split("*");
    if (end === undefined ? specifier !== pattern : !specifier.startsWith(start) || !specifier.endsWith(end)) return [];
    const middle = specifier.slice(start.length, specifier.length - (end?.length ?? 0));
    return [targets].flat().map((target) =>
      path.resolve(
        baseUrl ?? home,
        String(target).replace("*", () => middle),
      ),
    );
  });
  return baseUrl ? [...mapped, path.resolve(baseUrl, specifier)] : mapped;
}
