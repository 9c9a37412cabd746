const KIT = "among bigint boolean choice decimal format index int many oneOf record text until untilEnd word".split(
  " ",
);

/** A drafted format.ts, and what it assumes in words. */
export interface Draft {
  source: string;
  assumptions: string[];
  /** The statement's constraints that it does not hold to. */
  unread: string[];
}

/** Names that a field cannot have, as the code around it uses them. */
export const isReserved = (name: string): boolean =>
  KIT.includes(name) ||
  /^(at|it|kind|test|do|if|in|for|new|try|var|let|case|else|this|with|class|rows|edges|queries|tests)$/.test(name);

/** `steps` are the calls that follow `format()`, and comments. */
export function draftOf(steps: string[], assumptions: string[], unread: string[]): Draft {
  const body = [
    "export default format()",
    ...steps.flatMap((step) => step.split("\n")).map((line) => `  ${line}`),
  ].join("\n");
  const code = body.replace(/^\s*\/\/.*/gm, "");
  const imports = KIT.filter((name) => new RegExp(`(?<![.\\w"])${name}\\(`).test(code));
  const quotes = unread.map((line) => `//   ${line.replace(/\s+/g, " ")}`);
  const comments = [
    "// A draft. Check it against the statement, most of all where it says that it guessed.",
    ...(quotes.length > 0
      ? ["// It does not hold to these constraints. Add each as a bound, or with .require():", ...quotes]
      : []),
  ];
  return {
    source: `${comments.join("\n")}\n\nimport { ${imports.join(", ")} } from "tsjudge";\n\n${body};\n`,
    assumptions,
    unread,
  };
}
