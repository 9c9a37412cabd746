// What a solution prints goes to stderr, which leaves stdout to its result.

/** A line in a hot loop would otherwise cost the solution its time limit. */
const MOST_PRINTS = 200;

type Files = Record<"writeSync" | "writeFileSync", (target: unknown, ...rest: unknown[]) => unknown>;

const divert = (target: unknown): unknown => (target === 1 || target === "/dev/stdout" ? 2 : target);

/** `writesDirectly` if the solution's code names stdout or a call that writes. Starting the streams takes time. */
export function divertPrinting(files: object, writesDirectly: boolean): (text: string) => void {
  const { error } = console;
  let prints = 0;
  const log = (...values: unknown[]): void => {
    if (++prints <= MOST_PRINTS) error(...values);
    else if (prints === MOST_PRINTS + 1) error("… no more of its printing is shown");
  };
  const ignore = (): void => {};
  const printing = { log, info: log, debug: log, warn: log, error: log, dir: log, table: log, trace: log, group: log };
  const silent = { time: ignore, timeLog: ignore, timeEnd: ignore, count: ignore, groupEnd: ignore, clear: ignore };
  globalThis.console = { __proto__: console, ...printing, ...silent } as unknown as Console;
  if (writesDirectly) {
    const { writeSync, writeFileSync } = files as Files;
    Object.defineProperty(process, "stdout", { value: process.stderr });
    Object.defineProperties(files, {
      writeSync: { value: (target: unknown, ...rest: unknown[]) => writeSync(divert(target), ...rest) },
      writeFileSync: { value: (target: unknown, ...rest: unknown[]) => writeFileSync(divert(target), ...rest) },
    });
  }
  return error;
}
