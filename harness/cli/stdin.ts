import { once } from "node:events";
import readline from "node:readline";
import { addAbortSignal } from "node:stream";
import { buffer } from "node:stream/consumers";
import { decodeText, readText } from "../support/saved-text.js";
import type { Context } from "./command.js";

/** yargs reads a lone "-" as an empty value in some places. */
export const isStdin = (name: string | undefined): name is "" | "-" | undefined => !name || name === "-";

/** `prompt` is for a person who is to type it. */
export function readStdin({ screen, signal }: Context, prompt: string): Promise<Buffer> {
  if (process.stdin.isTTY) screen.notice(`${prompt}, and end it with Ctrl-D.`);
  return buffer(addAbortSignal(signal, process.stdin));
}

export async function readFileOrStdin(name: string | undefined, context: Context, prompt: string): Promise<string> {
  return isStdin(name) ? decodeText(await readStdin(context, prompt)) : readText(name);
}

/** For a person at a terminal. Anything but yes is no. */
export async function askYesOrNo({ screen, signal }: Context, why: string, question: string): Promise<boolean> {
  screen.status("");
  screen.notice(why);
  const terminal = readline.createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  process.stderr.write(`${question} [y/N] `);
  const [answer] = await Promise.race([once(terminal, "line", { signal }), once(terminal, "close")]).finally(() =>
    terminal.close(),
  );
  return /^y/i.test(answer ?? "");
}
