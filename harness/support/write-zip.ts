import { zipSync } from "fflate";

/** By their paths in the zip. */
export type Entries = Record<string, string | Buffer>;

const UNIX = 3;

export const within = (folder: string, entries: Entries): Entries =>
  Object.fromEntries(Object.entries(entries).map(([name, content]) => [`${folder}/${name}`, content]));

/** The same entries give the same bytes. Scripts called build and run may be run. */
export function zipOf(entries: Entries): Uint8Array {
  const withModes = Object.entries(entries).map(([name, content]) => {
    const mode = /\/(build|run)$/.test(name) ? 0o100755 : 0o100644;
    return [name, [Buffer.from(content), { os: UNIX, attrs: mode << 16 }]];
  });
  return zipSync(Object.fromEntries(withModes), { mtime: new Date(2000, 0) });
}
