/** Raised only for a change that would break a reader. Fields may be added at any time. */
const JSON_VERSION = 1;

export function renderJson(result: object, { compact = false } = {}): string {
  // JSON escapes the ASCII controls, but a terminal also obeys these.
  const text = JSON.stringify({ version: JSON_VERSION, ...result }, undefined, compact ? 0 : 2);
  return `${text.replace(/[\x7f-\x9f\u2028-\u202e]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`;
}
