/// <reference lib="dom" />
// What the parts of report.html's script share. Students' text only ever becomes text nodes.

import type { ReportData } from "./data.js";

export const data = JSON.parse(document.getElementById("data")!.textContent!) as ReportData;

export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const scoreText = (score: number | null): string => (score === null ? "not graded" : String(score));

export const badge = (verdict: string): HTMLElement =>
  make("span", { className: `verdict ${/^[A-Z]+$/.test(verdict) ? verdict : "none"}` }, verdict);

/** `classOf` gets each line, and its number from 1. */
export function block(
  className: string,
  text: string,
  classOf = (_line: string, _number: number): string => "",
): HTMLElement {
  const lines = text.trimEnd().split("\n");
  return make(
    "pre",
    { className },
    ...lines.map((line, at) => make("span", { className: classOf(line, at + 1) }, `${line}\n`)),
  );
}
