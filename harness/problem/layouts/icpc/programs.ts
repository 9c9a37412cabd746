import path from "node:path";
import { isFolder, listFiles } from "../../../support/files.js";
import { findProgram } from "../../program-files.js";
import type { Solution } from "../../types.js";

/** A program is one file, or a folder of them. */
export function readProgram(place: string, entrypoint?: string): Solution {
  if (!isFolder(place)) return { file: place };
  const names = listFiles(place);
  const refuse = (reason: string): Solution => ({ file: place, unsupported: `${path.basename(place)} ${reason}.` });
  if (names.includes("build"))
    return refuse(
      "has a build script, which is not supported. Remove it, so that its sources are compiled as they are",
    );
  const files = names.map((name) => path.join(place, name));
  const found = findProgram(files, { entryName: entrypoint });
  return "reason" in found ? refuse(found.reason) : { file: found.file, companions: found.companions };
}
