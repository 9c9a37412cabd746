import fs from "node:fs";
import { expect, test } from "vitest";
import { cleanBytes, cleanCopy, decodeText } from "../../support/saved-text.js";
import { folderWith } from "../helpers.js";

const utf16 = (text) => Buffer.from(text, "utf16le");
const SAVED_AS = {
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  CR: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16 with CRLF": (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  "UTF-16 with no mark": utf16,
};

test.each(Object.entries(SAVED_AS))("%s reads as the clean text, wherever a piece of the file ends", (_, save) => {
  const folder = folderWith();
  // Files are copied in pieces of 2¹⁸ bytes. The offsets move that edge through a line end and through two characters.
  for (const length of [2 ** 17, 2 ** 18].flatMap((edge) => [1, 2, 3, 4, 5, 6, 7, 8, 9].map((back) => edge - back))) {
    const text = `${"1".repeat(length)}\n가😀\n\n2\n`;
    fs.writeFileSync(`${folder}/saved`, save(text));
    cleanCopy(`${folder}/saved`, `${folder}/${length}`, false);
    expect(fs.readFileSync(`${folder}/${length}`, "utf8") === text, `at ${length}`).toBe(true);
  }
  expect(decodeText(save("12345678\n가\n"))).toBe("12345678\n가\n");
});

test("a legacy encoding reaches a program as its own bytes", () => {
  expect(cleanBytes(Buffer.from("\xc7\xd5\r\n", "latin1")).toString("latin1")).toBe("\xc7\xd5\n");
});
