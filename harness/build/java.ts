export interface JavaNames {
  /** javac wants a public class in a file of the same name. */
  fileName: string | undefined;
  /** The class with `main`, with its package. */
  mainClass: string | undefined;
}

const COMMENTS_AND_STRINGS =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const DECLARATIONS_AND_BRACES =
  /(\bpublic\s+(?:\w+\s+){0,3}?)?(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)|\bvoid\s+main\s*\(|[{}]/gu;

/** Solutions are saved under any name and in any package, so both are read from the text. */
export function readJavaNames(source: string): JavaNames {
  const code = source.replace(COMMENTS_AND_STRINGS, " ");
  const packageName = /^\s*package\s+([^;]+);/.exec(code)?.[1]?.replace(/\s/g, "");
  const enclosing: (string | undefined)[] = [];
  const withMain: string[] = [];
  let declared: string | undefined;
  let fileName: string | undefined;
  for (const [text, isPublic, name] of code.matchAll(DECLARATIONS_AND_BRACES)) {
    if (name) {
      declared = name;
      if (isPublic && enclosing.length === 0) fileName ??= name;
    } else if (text === "{") {
      enclosing.push(declared);
      declared = undefined;
    } else if (text === "}") enclosing.pop();
    else withMain.push(enclosing.filter(Boolean).join("$"));
  }
  const main = withMain.find((name) => name === fileName) ?? withMain.find((name) => name === "Main") ?? withMain[0];
  return { fileName, mainClass: main && packageName ? `${packageName}.${main}` : main };
}
