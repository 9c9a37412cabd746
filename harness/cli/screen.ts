import fs from "node:fs";
import { Chalk, supportsColor } from "chalk";
import { renderJson } from "../report/json.js";
import { fit, PLAIN, type Style, safe, safeLine, wrap } from "../report/terminal.js";
import { errorCode } from "../support/errors.js";

const ERASE_LINE = "\r\x1b[2K";
/** A thousand quick results would otherwise be a thousand writes. */
const FRAME_MS = 30;
const BAR_WIDTH = 20;

/** The terminal. With `json`, stdout carries the one document and nothing else. */
export class Screen {
  readonly style: Style = styleFor(process.stdout);
  /** Why stdout could not be written, if it could not. */
  writeFailure: unknown;
  readonly #isFile = fs.fstatSync(process.stdout.fd).isFile();
  #status = "";
  #shownStatus = "";
  #buffered = "";
  #flushedAt = Number.NEGATIVE_INFINITY;
  #nextFrame: NodeJS.Timeout | undefined;

  constructor(readonly json: boolean) {
    process.stderr.on("error", () => {});
    // A reader that has had enough, such as `head`, is no failure.
    process.stdout.on("error", (error) => {
      if (!/EPIPE|ECONNRESET|EOF|ERR_STREAM_DESTROYED/.test(errorCode(error) ?? "")) this.writeFailure ??= error;
    });
  }

  print(lines: string | string[]): void {
    if (this.json) return;
    for (const line of typeof lines === "string" ? [lines] : lines) this.#buffered += `${line}\n`;
    this.#flushSoon();
  }

  /** Prints a command's result: as JSON, or as the lines that `render` gives. */
  result(value: object, render: (style: Style) => string[]): void {
    this.status("");
    if (this.json) this.#buffered += renderJson(value);
    else this.print(render(this.style));
    this.flush();
  }

  /** The one live line below the rest, on a terminal only. */
  status(text: string): void {
    if (!process.stdout.isTTY || process.env.TERM === "dumb" || this.json || text === this.#status) return;
    this.#status = text;
    this.#flushSoon();
  }

  /** The live line as a bar, with what is under way after it. */
  progress(done: number, total: number, label = ""): void {
    const filled = Math.round((BAR_WIDTH * done) / Math.max(total, 1));
    const bar = "█".repeat(filled) + this.style.paint.dim("░".repeat(BAR_WIDTH - filled));
    this.status(`${bar} ${done}/${total} ${safeLine(label)}`);
  }

  /** Starts afresh: with an empty screen on a terminal, with a blank line elsewhere. */
  clear(): void {
    this.status("");
    this.flush();
    if (process.stdout.isTTY) process.stdout.write("\x1b[H\x1b[2J");
    else this.print("");
  }

  /** Lines for another program to read, which go to stderr where stdout is taken by JSON. */
  command(lines: string[]): void {
    if (this.json) for (const line of lines) this.#toStderr(line);
    else this.print(lines);
  }

  /** A program's own output, or a file's text. Only a terminal gets control characters as pictures. */
  raw(bytes: Buffer): void {
    this.status("");
    this.flush();
    this.#write(process.stdout.isTTY ? safe(bytes.toString()).replace(/[^\n]$/, "$&\n") : bytes);
  }

  /** Text for stderr that is neither a note nor an error. */
  aside(text: string): void {
    this.#toStderr(this.#errorStyle().paint.dim(safe(text)));
  }

  notice(message: string): void {
    const { paint, width } = this.#errorStyle();
    this.#toStderr(wrap(`${paint.yellow("note:")} ${safe(message)}`, width).join("\n"));
  }

  error(message: string, label = "error"): void {
    this.status("");
    this.#toStderr(`${this.#errorStyle().paint.red(`${label}:`)} ${safe(message)}`);
  }

  flush(): void {
    clearTimeout(this.#nextFrame);
    this.#nextFrame = undefined;
    if (!this.#buffered && this.#status === this.#shownStatus) return;
    const status = fit(this.#status, (process.stdout.columns || this.style.width) - 1);
    this.#write((this.#shownStatus ? ERASE_LINE : "") + this.#buffered + status);
    this.#buffered = "";
    this.#shownStatus = this.#status;
    this.#flushedAt = performance.now();
  }

  /** Settles once all has been written. */
  async finish(): Promise<void> {
    this.flush();
    for (const stream of [process.stdout, process.stderr]) await new Promise((written) => stream.write("", written));
  }

  #write(text: string | Buffer): void {
    if (!this.#isFile) return void process.stdout.write(text);
    try {
      // Node's own stream would not notice that a full disk took only part of the text.
      fs.writeFileSync(process.stdout.fd, text);
    } catch (error) {
      this.writeFailure ??= error;
    }
  }

  #flushSoon(): void {
    if (performance.now() - this.#flushedAt >= FRAME_MS) this.flush();
    else this.#nextFrame ??= setTimeout(() => this.flush(), FRAME_MS);
  }

  #errorStyle(): Style {
    return process.stderr.isTTY ? styleFor(process.stderr) : { ...this.style, width: Number.POSITIVE_INFINITY };
  }

  #toStderr(text: string): void {
    const status = this.#status;
    this.status("");
    this.flush();
    process.stderr.write(`${text}\n`);
    this.status(status);
  }
}

function styleFor(stream: { isTTY?: boolean; columns?: number }): Style {
  const level = process.env.NO_COLOR || !supportsColor ? 0 : supportsColor.level;
  const columns = (stream.isTTY && stream.columns) || Number(process.env.COLUMNS) || PLAIN.width;
  return { paint: new Chalk({ level }), width: Math.max(20, columns), cwd: process.cwd() };
}
