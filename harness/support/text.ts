export const MIB = 1024 * 1024;

/** The start of a text, cut to whole lines where it can be. */
export interface Excerpt {
  text: string;
  /** The size of the whole. */
  bytes: number;
  truncated: boolean;
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${groupDigits(count)} ${count === 1 ? noun : many}`;
}

/** 1,234,567. `toLocaleString` would load ICU data, which costs more than a whole short command. */
export function groupDigits(value: number | bigint): string {
  return String(value).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ",");
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** The first few names, and how many more there are. */
export function listFirst(names: string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? `, and ${names.length - most} more` : "");
}

/** `base`, or else the first of `base2`, `base3` and so on that is not taken. */
export function freeName(base: string, isTaken: (name: string) => unknown, separator = ""): string {
  let name = base;
  for (let copy = 2; isTaken(name); copy++) name = `${base}${separator}${copy}`;
  return name;
}

/** A pattern that matches just this text. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** As a file that people read has it. */
export const jsonText = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;

export const lettersAndDigits = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
