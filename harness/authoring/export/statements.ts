// A problem's statements, as Markdown, with the images that they show.

import fs from "node:fs";
import path from "node:path";
import type { Problem } from "../../problem/types.js";
import { InputError } from "../../support/errors.js";
import { isFile, listFolder } from "../../support/files.js";
import { isInside } from "../../support/paths.js";
import { readText } from "../../support/saved-text.js";

const STATEMENT = /^(?:statement|problem)(?:\.([a-z]{2}(?:-[A-Za-z]+)?))?\.(md|txt)$/i;
const IMAGE = /(!\[[^\]]*\]\(\s*)(<[^>]+>|[^\s)]+)|(<img\b[^>]*?\bsrc=["'])([^"']+)/gi;
const CODE_OR_COMMENT = /^(```|~~~)[\s\S]*?^\1|`[^`\n]+`|(<!--[\s\S]*?-->)/gm;
const MEDIA_TYPES: Record<string, string> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".gif": "gif",
  ".svg": "svg+xml",
  ".webp": "webp",
};

export interface StatementSource {
  language: string;
  title: string;
  /** Without its title and its comments. It names each image as `images` does. */
  markdown: string;
  images: Map<string, { bytes: Buffer; mediaType: string }>;
}

function readStatement(file: string, language: string | undefined, problem: Problem): StatementSource {
  // A comment may be the setter's own note on the solution.
  const text = readText(file, 16).replace(CODE_OR_COMMENT, (whole, _, comment) => (comment ? "" : whole));
  const [heading = "", title = problem.title] = /^\s*# +(.+)\n?/.exec(text) ?? [];
  const images: StatementSource["images"] = new Map();
  const code = [...text.matchAll(CODE_OR_COMMENT)];
  const markdown = text.replace(IMAGE, (whole: string, before1, address1, before2, address2, at: number) => {
    const address: string = (address1 ?? address2).replace(/^<|>$/g, "");
    if (address.startsWith("data:") || code.some(({ 0: span, index }) => index < at && at < index + span.length))
      return whole;
    const image = [address, address.replaceAll("%20", " ")].map((name) => path.resolve(file, "..", name)).find(isFile);
    const [place, extension] = [`${file}:${text.slice(0, at).split("\n").length}`, path.extname(address).toLowerCase()];
    if (!image || !isInside(fs.realpathSync(problem.folder), fs.realpathSync(image)) || !MEDIA_TYPES[extension])
      throw new InputError(
        `${place}: "${address}" is not an image in the problem's folder. Save it there as PNG, JPEG or SVG, and give its path.`,
      );
    const name = `${language ?? "image"}-${images.size + 1}${extension}`;
    images.set(name, { bytes: fs.readFileSync(image), mediaType: `image/${MEDIA_TYPES[extension]}` });
    return (before1 ?? before2) + name;
  });
  const script = /[가-힣]{20}/.test(text.normalize().replace(/[^\p{L}]/gu, ""))
    ? "ko"
    : /[ぁ-ん].*[ぁ-ん]/.test(text)
      ? "ja"
      : "en";
  return {
    language: language ?? script,
    title: title.trim().normalize(),
    markdown: markdown.slice(heading.length).trim().normalize(),
    images,
  };
}

/** The main one first. Throws InputError if there is none. */
export function readStatements(problem: Problem): StatementSource[] {
  const found = [problem.folder, path.join(problem.folder, "statement")]
    .flatMap(listFolder)
    .flatMap(({ name, path: file }) => {
      const match = STATEMENT.exec(name);
      return match ? { file, language: match[1] } : [];
    });
  const statements = found
    .sort((a, b) => Number(Boolean(a.language)) - Number(Boolean(b.language)))
    .map(({ file, language }) => readStatement(file, language, problem));
  if (statements.length === 0)
    throw new InputError(`${problem.folder}: it has no statement in Markdown. Add a statement.md.`);
  return statements.filter(({ language }, at) => statements.findIndex((other) => other.language === language) === at);
}
