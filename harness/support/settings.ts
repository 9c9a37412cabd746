import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import * as v from "valibot";
import { InputError } from "./errors.js";
import { readText } from "./saved-text.js";
import { didYouMean } from "./suggest.js";
import { clip } from "./text.js";

const SETTINGS_LIMIT_MIB = 4;

const SYNTAX_FAULTS: Record<string, string> = {
  InvalidSymbol: 'this is not JSON. Put keys and text in straight double quotes, as in "timeLimit": "2s"',
  CommaExpected: "a comma is missing before this. Add it",
  ColonExpected: "a colon is missing before this. Add it",
  CloseBraceExpected: "a closing } is missing. Add it",
  CloseBracketExpected: "a closing ] is missing. Add it",
  ValueExpected: "a value is missing here. Add one",
  PropertyNameExpected: "a key in double quotes is missing here. Add one",
  EndOfFileExpected: "there is more after the closing }. Remove it",
  UnexpectedEndOfString: "this text has no closing quote. Add it",
  InvalidEscapeCharacter: "this text has a stray backslash. Write \\\\ or use / in paths",
};

/** A JSON file that a person wrote, checked against a schema. Comments and trailing commas are fine. */
export class SettingsFile<T> {
  readonly value: T;

  readonly #text: string;
  readonly #tree: Node | undefined;

  constructor(
    readonly file: string,
    schema: v.GenericSchema<unknown, T>,
  ) {
    // No-break and ideographic spaces come with text pasted from a web page.
    this.#text = readText(file, SETTINGS_LIMIT_MIB).replace(
      /"(?:\\.|[^"\\\n])*"|[\u00a0\u2000-\u200b\u3000]/g,
      (part) => (part[0] === '"' ? part : " "),
    );
    const errors: ParseError[] = [];
    this.#tree = parseTree(this.#text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors[0]) {
      const fault = SYNTAX_FAULTS[printParseErrorCode(errors[0].error)] ?? "this is not valid JSON. Correct it";
      throw new InputError(`${this.#placeAt(errors[0].offset)}: ${fault}.`);
    }
    // An empty file is more likely a failed save than a wish for every default.
    if (this.#tree?.type !== "object") {
      throw new InputError(`${this.place()}: the file must hold one object. Put its settings between { and }.`);
    }
    this.#refuseRepeatedKeys(this.#tree);
    const result = v.safeParse(schema, withoutNulls(getNodeValue(this.#tree)), {
      message: ({ expected }) => `It must be ${describeExpected(expected)}.`,
    });
    if (!result.success) throw new InputError(this.#explain(result.issues, schema));
    this.value = result.output;
  }

  /** `file:line:column` of a key. */
  place(...keys: (string | number)[]): string {
    const node = this.#tree && findNodeAtLocation(this.#tree, keys);
    if (!node && keys.length > 0) return this.place(...keys.slice(0, -1));
    return this.#placeAt((node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0);
  }

  #placeAt(offset: number): string {
    const lines = this.#text.slice(0, offset).split("\n");
    return `${this.file}:${lines.length}:${lines.at(-1)!.length + 1}`;
  }

  #refuseRepeatedKeys(node: Node | undefined): void {
    const seen = new Set<string>();
    for (const child of node?.children ?? []) {
      const key = child.type === "property" ? child.children?.[0]?.value : undefined;
      if (seen.has(key)) throw new InputError(`${this.#placeAt(child.offset)}: "${key}" is set twice. Remove one.`);
      if (key !== undefined) seen.add(key);
      this.#refuseRepeatedKeys(child);
    }
  }

  #explain(issues: v.BaseIssue<unknown>[], schema: unknown): string {
    const outer = issues.find(({ expected }) => expected === "never") ?? issues[0]!;
    // Where a key takes a name or an object, and has an object, the fault is the one within that.
    const within = outer.issues?.filter(({ path }) => path) ?? [];
    const inner = within.find(({ expected }) => expected === "never") ?? within[0];
    const issue = inner ?? outer;
    const keys = [...(outer.path ?? []), ...(inner?.path ?? [])].map(({ key }) => key as string | number);
    const name = `"${keys.findLast((key) => typeof key === "string")}"`;
    const place = this.place(...keys);
    if (issue.expected === "never") {
      const known = keysAt(schema, keys.slice(0, -1));
      return `${place}: unknown key ${name}.${didYouMean(String(keys.at(-1)), known) || ` The keys are ${known.join(", ")}.`}`;
    }
    if (issue.input === undefined) return `${place}: ${name} is missing. Add it.`;

    return `${place}: ${name} is ${clip(JSON.stringify(issue.input), 60)}. ${issue.message}`;
  }
}

/** A key set to null is a key left out. */
function withoutNulls(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutNulls);
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => (inner === null ? [] : [[key, withoutNulls(inner)]])),
  );
}

function describeExpected(expected: string | null): string {
  const words: Record<string, string> = {
    Array: "a list",
    Object: "an object",
    string: "text in quotes",
    number: "a number",
    boolean: "true or false",
  };
  const choices = (expected ?? "something else").replace(/^\(|\)$/g, "").split(" | ");
  return choices.map((choice) => words[choice] ?? choice).join(" or ");
}

type SchemaParts = {
  wrapped?: SchemaParts;
  options?: SchemaParts[];
  entries?: Record<string, SchemaParts>;
  item?: SchemaParts;
  value?: SchemaParts;
};

function keysAt(schema: unknown, keys: (string | number)[]): string[] {
  const unwrap = (parts: SchemaParts | undefined): SchemaParts | undefined =>
    parts?.wrapped?.options?.at(-1) ?? parts?.wrapped ?? parts;
  let parts = unwrap(schema as SchemaParts);
  for (const key of keys) parts = unwrap(parts?.entries?.[key] ?? parts?.item ?? parts?.value);
  return Object.keys(parts?.entries ?? {}).filter((key) => key !== "$schema");
}
