// Draws docs/stress.svg from what `tsjudge stress` really prints for practice/solver.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import Anser from "anser";
import { execa } from "execa";
import { removeTree, writeAtomically } from "../support/files.js";

const COMMAND = "stress solution.ts --against brute.ts --seed 1";
const [COLUMNS, CHARACTER_WIDTH, LINE_HEIGHT, MARGIN] = [96, 8.5, 20, 16];

function drawPiece({ content, fg, decorations }: Anser.AnserJsonEntry): string {
  const style = [
    fg && `fill:rgb(${fg});filter:brightness(1.4)`,
    decorations.includes("bold") && "font-weight:bold",
    decorations.includes("dim") && "opacity:.65",
  ];
  return `<tspan style="${style.filter(Boolean).join(";")}">${Anser.escapeForHtml(content)}</tspan>`;
}

function drawLine(line: string, at: number): string {
  const pieces = Anser.ansiToJson(line, { remove_empty: true }).map(drawPiece);
  return `<text x="${MARGIN}" y="${MARGIN + 14 + at * LINE_HEIGHT}" xml:space="preserve">${pieces.join("")}</text>`;
}

const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "tsjudge-picture-"));
fs.cpSync("practice/solver", cwd, { recursive: true });
const env = { FORCE_COLOR: "1", COLUMNS: String(COLUMNS) };
const { stdout } = await execa(process.execPath, [path.resolve("dist/cli.cjs"), ...COMMAND.split(" ")], {
  cwd,
  env,
  reject: false,
});
removeTree(cwd);

const lines = [`$ tsjudge ${COMMAND}`, ...stdout.split("\n")];
const [width, height] = [COLUMNS * CHARACTER_WIDTH + 2 * MARGIN, lines.length * LINE_HEIGHT + 2 * MARGIN];
writeAtomically(
  "docs/stress.svg",
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="monospace" font-size="14" fill="#e6e6e6">
<title>tsjudge finds a counterexample</title>
<rect width="100%" height="100%" rx="8" fill="#1d2129"/>
${lines.map(drawLine).join("\n")}
</svg>
`,
);
