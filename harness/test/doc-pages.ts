import fs from "node:fs";
import path from "node:path";
import { ROOT, read } from "./helpers.js";

export const PAGES = [
  "README.md",
  "README.ko.md",
  ...fs
    .readdirSync(path.join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
export const blocksOf = (page, language) =>
  [...read(ROOT, page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "gm"))].map((match) => match[1]);
