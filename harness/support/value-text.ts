// Values and calls, written briefly for a message.

import { isListOfCalls, type Json, type NotJson } from "./json-values.js";
import { clip } from "./text.js";

const SHOWN_CALLS = 12;

/** Compact JSON of about `room` characters, with `…` where it is cut. */
export function showValue(value: Json, room = 60): string {
  if (typeof value === "string") return JSON.stringify(clip(value, Math.max(room, 12)));
  if (typeof value !== "object" || value === null) return clip(String(value), Math.max(room, 40));
  const isList = Array.isArray(value);
  let text = "";
  for (const key of isList ? value.keys() : Object.keys(value)) {
    if (text) text += ",";
    if (text.length >= room) return isList ? `[${text}…]` : `{${text}…}`;
    if (!isList) text += `${JSON.stringify(key)}:`;
    text += showValue((value as Record<string, Json>)[key]!, room - text.length - 1);
  }
  return isList ? `[${text}]` : `{${text}}`;
}

/** As in `f([1,2], 3)`. */
export function showCall(name: string, values: Json[], room = 120): string {
  return `${name}(${values.map((value) => showValue(value, Math.max(20, room / values.length))).join(", ")})`;
}

/** The call that an input stands for. For a class, it is the calls up to the one at `last`. */
export function showInput(name: string, values: Json[], last = Number.POSITIVE_INFINITY): string {
  if (!isListOfCalls(values, name)) return showCall(name, values);
  const [names, lists] = values;
  const show = (at: number): string => showCall(names[at]!, lists[at]!, 40);
  const end = Math.min(names.length, last < names.length ? last + 1 : SHOWN_CALLS);
  const start = Math.max(1, end - SHOWN_CALLS);
  const calls = Array.from({ length: end - start }, (_, offset) => show(start + offset));
  const isCut = last >= names.length && end < names.length;
  return [`new ${show(0)}`, ...(start > 1 ? ["…"] : []), ...calls, ...(isCut ? ["…"] : [])].join("; ");
}

/** What to write instead of a text that is not JSON. */
export function jsonRemedy(text: string): string {
  if (/^\s*\w+\s*=/.test(text)) return 'Leave out the names, such as "nums = ", and give each value a line of its own';
  if (/'|[“”]/.test(text)) return 'Put text in plain double quotes, as in "abc"';
  if (/\b(True|False|None)\b/.test(text)) return "Write true, false and null";
  return 'Write one whole value on a line, such as 3, "abc" or [1,2]';
}

export const describeNotJson = ({ text }: NotJson): string =>
  `${clip(text.trim(), 40)} is not a JSON value. ${jsonRemedy(text)}`;
