import { readFileSync, readSync, writeFileSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import type { Format } from "../format/format.js";
import { parseInput } from "../format/parse.js";
import { TokenReader } from "./tokens.js";
import { ACCEPTED, ICPC_FLAG, KIT_FLAG, REJECTED, VERDICT_MARK } from "./wire.js";

/** Ends a check early. Not an Error, so that it cannot be mistaken for a bug in the checker. */
class EarlyVerdict {
  constructor(
    readonly credit: number,
    readonly reason: string,
  ) {}
}

/** In a checker or an interactor: the verdict is WA, for this reason. */
export function wrong(reason: string): never {
  throw new EarlyVerdict(0, String(reason));
}

/** In a checker or an interactor: the case earns this share of its points, from 0 to 1. Below 1, the verdict is WA. */
export function partial(credit: number, reason = `partial credit, ${credit}`): never {
  if (!(credit >= 0 && credit <= 1)) throw new RangeError(`partial() takes a share from 0 to 1, and got ${credit}`);
  throw new EarlyVerdict(credit, String(reason));
}

export interface CheckerContext<Input> {
  input: Input;
  output: TokenReader;
  answer: TokenReader;
}

/** The solution's side of a dialogue: read what it says, and `send` it a line. */
export type SolutionChannel = TokenReader & { send: (...values: (string | number | bigint)[]) => void };

export interface InteractorContext<Input> {
  input: Input;
  solution: SolutionChannel;
  answer: TokenReader;
}

/** Returning accepts; `wrong()` or returning false rejects. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement must fit
export type Judge<Context> = (context: Context) => void | boolean;

function readerOf(text: string, refuse: (reason: string) => never): TokenReader {
  const pieces = [text];
  return new TokenReader(() => pieces.pop(), refuse);
}

function faultyAnswer(reason: string): never {
  throw new Error(`In the answer: ${reason}`);
}

/** The verdict that the user's function gives. */
function checkOf(judge: () => unknown): { verdict: "AC" | "WA"; message?: string; credit?: number } {
  try {
    judge();
    return { verdict: "AC" };
  } catch (error) {
    if (!(error instanceof EarlyVerdict)) throw error;
    const { credit, reason } = error;
    return {
      verdict: credit === 1 ? "AC" : "WA",
      message: reason.slice(0, 2000),
      credit: credit > 0 && credit < 1 ? credit : undefined,
    };
  }
}

/** Runs the judge once the file that defined it has been evaluated, but only if the harness called it. */
export function serveTexts(judge: (read: (file: "input" | "answer" | "output") => string) => unknown): void {
  const [flag, ...paths] = process.argv.slice(2);
  if (flag !== KIT_FLAG && flag !== ICPC_FLAG) return;
  process.nextTick(() => {
    const sent = paths.length === 0 ? (JSON.parse(readFileSync(0, "utf8")) as string[]) : undefined;
    const check = checkOf(() =>
      judge((file) => {
        const at = ["input", "answer", "output"].indexOf(file);
        return sent?.[at] ?? readFileSync(flag === ICPC_FLAG && file === "output" ? 0 : paths[at]!, "utf8");
      }),
    );
    if (flag === ICPC_FLAG) writeFileSync(`${paths[2]}/judgemessage.txt`, check.message ?? "");
    else writeFileSync(sent ? 1 : 2, `\n${VERDICT_MARK}${JSON.stringify(check)}\n`);
    if (!sent) process.exit(check.verdict === "AC" ? ACCEPTED : REJECTED);
  });
}

function serve(format: unknown, judge: (input: unknown, answer: TokenReader, output: () => string) => unknown): void {
  serveTexts((read) => {
    const { struct } = format as Partial<Format<unknown>>;
    const input = struct
      ? parseInput(struct, read("input"), { forgiving: true })
      : readerOf(read("input"), (reason) => faultyAnswer(`the input: ${reason}`));
    return judge(input, readerOf(read("answer"), faultyAnswer), () => read("output"));
  });
}

export function accepts(returned: unknown): void {
  if (returned === false) wrong("the checker rejected it");
  if (returned !== undefined && returned !== true) {
    throw new TypeError(
      "The function must return nothing or a boolean, and cannot be async. Call wrong() or partial() to reject.",
    );
  }
}

/** The default export of a checker.ts. With the problem's format, `input` is typed. Output left unread is WA. */
export function checker<Input>(format: Format<Input>, judge: Judge<CheckerContext<Input>>): void;
export function checker(judge: Judge<CheckerContext<TokenReader>>): void;
export function checker(first: unknown, second?: unknown): void {
  serve(first, (input, answer, text) => {
    const output = readerOf(text(), wrong);
    accepts(((second ?? first) as Judge<CheckerContext<unknown>>)({ input, answer, output }));
    const extra = output.peek();
    if (extra !== undefined) wrong(`expected the end of the output, found ${JSON.stringify(extra.slice(0, 40))}`);
  });
}

/** The default export of an interactor.ts. The solution never sees `input`. Reading waits for the solution. */
export function interactor<Input>(format: Format<Input>, judge: Judge<InteractorContext<Input>>): void;
export function interactor(judge: Judge<InteractorContext<TokenReader>>): void;
export function interactor(first: unknown, second?: unknown): void {
  serve(first, (input, answer) => {
    const buffer = Buffer.alloc(65_536);
    const decoder = new StringDecoder();
    const listen = (): string | undefined => {
      const length = readSync(0, buffer);
      return length > 0 ? decoder.write(buffer.subarray(0, length)) : undefined;
    };
    const send = (...values: unknown[]): void => {
      try {
        writeFileSync(1, `${values.join(" ")}\n`);
      } catch (error) {
        // On other judges, a solution that has ended leaves a broken pipe.
        if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
      }
    };
    // Its stdout is the solution's stdin, which a line of debugging must not reach.
    // biome-ignore lint/suspicious/noConsole: this runs in the interactor's own process
    console.log = console.error;
    const solution = Object.assign(new TokenReader(listen, wrong), { send });
    accepts(((second ?? first) as Judge<InteractorContext<unknown>>)({ input, answer, solution }));
  });
}
