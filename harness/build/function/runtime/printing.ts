// What a solution prints goes to stderr, which leaves stdout to its result.

/** A line in a hot loop would otherwise cost the solution its time limit. */
const MOST_PRINTS = 200;

type Files = Record<"writeSync" | "writeFileSync", (target: unknown, ...rest: unknown[]) => unknown>;

const divert = (target: unknown): unknown => (target === 1 || target === "/dev/stdout" ? 2 : target);

/** What the solution's code names: the console, and stdout or a call that writes. Diverting either takes time. */
export interface Printing {
  logs: boolean;
  writesDirectly: boolean;
}

export function divertPrinting(files: object, { logs, writesDirectly }: Printing): (text: string) => void {
  const { error } = console;
  if (!logs && !writesDirectly) return error;
  let prints = 0;
  const log = (...values: unknown[]): void => {
    if (++prints <= MOST_PRINTS) error(...values);
    else if (prints === MOST_PRINTS + 1) error("… no more of its printing is shown");
  };
  const ignore = (): void => {};
  const printing = { log, info: log, debug: log, warn: log, error: log, dir: log, table: log, trace: log, group: log };
  const silent = { time: ignore, timeLog: ignore, timeEnd: ignore, count: ignore, groupEnd: ignore, clear: ignore };
  Object.assign(console, printing, silent);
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
