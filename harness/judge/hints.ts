import path from "node:path";

const MISSING_FILE = [
  /ENOENT: no such file or directory, open '([^']+)'/,
  /FileNotFoundError: .*: '([^']+)'/,
  /(?:FileNotFoundException|NoSuchFileException): (.+?)(?: \(|$)/m,
];

const REFUSED = /EACCES|EPERM|ENOSYS|Permission denied|Operation not permitted/i;

/** Advice for a crash that has a well-known cause. */
export function hintFor(stderr: string, confined: boolean): string | undefined {
  const missing = MISSING_FILE.map((pattern) => pattern.exec(stderr)?.[1]).find(Boolean);
  if (!missing)
    return confined && REFUSED.test(stderr)
      ? "The sandbox may have refused it something; for code that you trust, --no-sandbox lifts that"
      : undefined;
  const name = path.isAbsolute(missing) || missing.includes("..") ? undefined : missing.replace(/^\.\//, "");
  return name
    ? `It reads ${name}, which does not exist. To serve each case under that name, add --input-file ${name}`
    : `It reads '${missing}', which does not exist. Read stdin, or a plain name served with --input-file NAME`;
}
