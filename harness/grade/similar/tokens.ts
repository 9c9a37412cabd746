// A source as the kinds of the nodes in its syntax tree, as Dolos has it. Names and comments leave no trace.

import path from "node:path";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import { remember } from "../../support/collections.js";
import { libraryPath, loadLibrary } from "../../support/installation.js";

const LIBRARY = "@vscode/tree-sitter-wasm";
const PARSE_LIMIT_MS = 2000;

/** By a language's id. One grammar serves two languages where copying between them is easy. */
const GRAMMARS: Record<string, string> = {
  typescript: "typescript",
  javascript: "typescript",
  c: "cpp",
  cpp: "cpp",
  python: "python",
  pypy: "python",
  java: "java",
  go: "go",
  rust: "rust",
  csharp: "c-sharp",
  mono: "c-sharp",
};
const LEFT_OUT = /comment|^type_annotation$|^(import|using)_|^preproc_include$|^use_declaration$/;
const DEFINITION =
  /^(generator_)?(function|method|constructor|class|struct|impl)_(declaration|definition|item|specifier)$|^(decorated_definition|template_declaration|export_statement)$/;
const VARIABLE = /^(lexical|variable)_declaration$/;
const FUNCTION_VALUE = /^(arrow_function|function_expression)$/;

/** A function or a class, without those within it, or else the statements that lie in none. */
export interface Unit {
  tokens: string[];
  /** Of each token, from 1. */
  lines: number[];
}

/** Each definition is a unit of its own, so that their order makes no difference. */
function unitsOf(cursor: TreeSitter.TreeCursor): Unit[] {
  const units: Unit[] = [{ tokens: [], lines: [] }];
  const open: { unit: Unit; isShown: boolean }[] = [];
  const close = (): void => {
    const { unit, isShown } = open.pop()!;
    if (!isShown) return;
    unit.tokens.push(")");
    unit.lines.push(unit.lines.at(-1)!);
  };
  for (;;) {
    const type = cursor.nodeType;
    const isShown = cursor.nodeIsNamed && !LEFT_OUT.test(type);
    const isFunctionValue =
      VARIABLE.test(type) &&
      FUNCTION_VALUE.test(cursor.currentNode.firstNamedChild?.childForFieldName("value")?.type ?? "");
    const startsUnit = isShown && (isFunctionValue || DEFINITION.test(type));
    if (startsUnit) units.push({ tokens: [], lines: [] });
    const unit = startsUnit ? units.at(-1)! : (open.at(-1)?.unit ?? units[0]!);
    if (isShown) {
      const line = cursor.startPosition.row + 1;
      unit.tokens.push("(", VARIABLE.test(type) ? "variable" : type);
      unit.lines.push(line, line);
    }
    open.push({ unit, isShown });
    if (isShown && cursor.gotoFirstChild()) continue;
    for (close(); !cursor.gotoNextSibling(); close()) if (!cursor.gotoParent()) return units;
  }
}

export class Tokeniser {
  readonly #library = loadLibrary<typeof TreeSitter>(LIBRARY);
  readonly #parsers = new Map<string, Promise<TreeSitter.Parser>>();

  static knows = (language: string): boolean => Object.hasOwn(GRAMMARS, language);

  /** Empty if it takes too long to parse. */
  async unitsOf(text: string, language: string): Promise<Unit[]> {
    const parser = await remember(this.#parsers, GRAMMARS[language]!, () => this.#load(GRAMMARS[language]!));
    const deadline = performance.now() + PARSE_LIMIT_MS;
    const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
    parser.reset();
    if (!tree) return [];
    const cursor = tree.walk();
    const units = unitsOf(cursor);
    cursor.delete();
    tree.delete();
    return units;
  }

  async #load(grammar: string): Promise<TreeSitter.Parser> {
    const { Parser, Language } = this.#library;
    await Parser.init();
    const language = await Language.load(path.join(libraryPath(LIBRARY), `../tree-sitter-${grammar}.wasm`));
    return new Parser().setLanguage(language);
  }
}
