import type { CommonOptions } from "../session/options.js";
import { type Session, withSession } from "../session/session.js";
import { forUser } from "../support/errors.js";
import { shortenPaths } from "../support/paths.js";

/** The keys of results and events that hold a message or the path of a program. Inputs and outputs stay as they are. */
const TEXT_KEYS = new Set(["message", "stderr", "reason", "detail", "solution"]);

/** Paths are absolute everywhere below this room. Users get them relative to the current folder. */
export function withShortPaths<T>(value: T, cwd = process.cwd(), key = ""): T {
  if (typeof value === "string" && TEXT_KEYS.has(key)) return shortenPaths(value, cwd) as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withShortPaths(item, cwd)) as T;
  const copy = { ...value };
  for (const name in copy) copy[name] = withShortPaths(copy[name], cwd, name);
  return copy;
}

/** Opens a session for a library function. `work` gets the options back, with listeners that shorten paths. */
export async function runCommand<Options extends CommonOptions & { onEvent?: (event: never) => void }, T>(
  given: Options,
  work: (session: Session, options: Options) => Promise<T>,
): Promise<T> {
  const { onNotice, onEvent } = given;
  const options = {
    ...given,
    onNotice: (message: string) => onNotice?.(shortenPaths(message, process.cwd())),
    onEvent: onEvent && ((event: never) => onEvent(withShortPaths(event))),
  };
  return withSession(options, (session) => work(session, options)).catch((error: unknown) =>
    Promise.reject(forUser(error)),
  );
}
