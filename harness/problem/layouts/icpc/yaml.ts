import { LineCounter, parseDocument } from "yaml";
import { InputError } from "../../../support/errors.js";
import { isFile } from "../../../support/files.js";
import { readText } from "../../../support/saved-text.js";

export type Mapping = Record<string, unknown>;

export const isMapping = (value: unknown): value is Mapping =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A package's settings, read leniently: unknown keys are ignored, but a known one must make sense. An absent file is empty. */
export class YamlFile {
  readonly values: Mapping = {};
  readonly exists: boolean;
  readonly #locate: (keys: string[]) => string = () => "";

  constructor(
    readonly file: string,
    substitute: (text: string) => string = (text) => text,
  ) {
    this.exists = isFile(file);
    if (!this.exists) return;
    const text = substitute(readText(file, 4)).replaceAll("\u00a0", " ");
    // Editors put in tabs, which YAML does not take for indentation. One of the usual widths will make sense.
    const readings = (text.includes("\t") ? [4, 2, 8] : [0]).map((width) => {
      const lineCounter = new LineCounter();
      const spaced = text.replace(/^[ \t]+/gm, (indent) => indent.replaceAll("\t", " ".repeat(width)));
      return { lineCounter, document: parseDocument(spaced, { lineCounter, prettyErrors: false, uniqueKeys: false }) };
    });
    const { lineCounter, document } = readings.find((reading) => reading.document.errors.length === 0) ?? readings[0]!;
    const placeAt = (offset: number): string =>
      `:${lineCounter.linePos(offset).line}:${lineCounter.linePos(offset).col}`;
    const [error] = document.errors;
    if (error)
      throw new InputError(`${file}${placeAt(error.pos[0])}: this is not valid YAML (${error.message}). Correct it.`);
    const values: unknown = document.toJS({ maxAliasCount: 1000 }) ?? {};
    if (!isMapping(values))
      throw new InputError(`${file}:1:1: the file must hold settings such as "name: value". Correct it.`);
    this.values = values;
    this.#locate = (keys) => {
      const range = (document.getIn(keys, true) as { range?: number[] } | undefined)?.range;
      return range ? placeAt(range[0]!) : "";
    };
  }

  get(...keys: string[]): unknown {
    return keys.reduce<unknown>((value, key) => (isMapping(value) ? value[key] : undefined), this.values) ?? undefined;
  }

  refuse(keys: string[], fault: string): never {
    throw new InputError(`${this.file}${this.#locate(keys)}: ${fault}`);
  }

  number(...keys: string[]): number | undefined {
    const value = this.get(...keys);
    if (value === undefined) return undefined;
    const number = typeof value === "string" && value.trim() ? Number(value) : value;
    return typeof number === "number" && !Number.isNaN(number)
      ? number
      : this.refuse(keys, `${keys.join(".")} is ${JSON.stringify(value)}. Give a plain number.`);
  }

  positive(...keys: string[]): number | undefined {
    const number = this.number(...keys);
    return number === undefined || (number > 0 && Number.isFinite(number))
      ? number
      : this.refuse(keys, `${keys.join(".")} is ${number}. Give a number above 0.`);
  }

  /** A list of words, or one string of them. */
  words(...keys: string[]): string[] | undefined {
    const value = this.get(...keys);
    if (value === undefined) return undefined;
    if (isMapping(value)) return this.words(...keys, "flags") ?? [];
    return Array.isArray(value) ? value.map(String) : String(value).split(/\s+/).filter(Boolean);
  }
}
