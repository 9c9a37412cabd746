import path from "node:path";
import { InputError } from "../support/errors.js";

/** A limit becomes `factor × limit + extra`. */
export interface Allowance {
  timeFactor?: number;
  extraTimeMs?: number;
  memoryFactor?: number;
  extraMemoryMiB?: number;
}

/** One row of the language table. docs/languages.md lists the placeholders. */
export interface Language extends Allowance {
  name: string;
  extensions: string[];
  /** Commands to look for on PATH. The first one found is `{tool}`. */
  tool: string[];
  /** Arguments that make the tool print its version. */
  probe?: string[];
  /** A pattern for that output. Each named group becomes a placeholder; one named `tool` sees through shims. */
  locate?: string;
  compile?: string[];
  /** Added to `compile` where the linker has what they need. */
  optionalFlags?: string[];
  run: string[];
  /** See `Program.quickCommand`. */
  quickRun?: string[];
  env?: Record<string, string>;
  compileEnv?: Record<string, string>;
  /** What its programs read besides the system's libraries. */
  reads?: string[];
  outOfMemory?: string;
  /** A program that must compile and run, which tells a broken toolchain from a broken solution. */
  example?: string;
  /** Built-in handling of sources, beyond running `compile` on the file. */
  kind?: "script" | "java" | "python" | "go";
}

export type LanguageTable = Record<string, Language>;
export type Profile = "boj";

const NODE_HEAP = ["--max-old-space-size={heapMiB}", "--max-semi-space-size={youngMiB}"];
const JVM = [
  "{home}/bin/java",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-XX:ActiveProcessorCount=2",
  "-Dfile.encoding=UTF-8",
];
const JAVA_MAIN = ["-cp", "{dir}", "{main}"];

/** Loading libraries takes longer than a small case does. Before glibc 2.34, static threads need the whole archive. */
const STATIC = process.platform === "linux" ? ["-static", "-Wl,--whole-archive,-lpthread,--no-whole-archive"] : [];

const node = (name: string, extensions: string[]): Language => ({
  name,
  extensions,
  kind: "script",
  tool: [],
  run: ["{tool}", "--stack-size={stackKiB}", ...NODE_HEAP, "{main}"],
  quickRun: ["{tool}", "{main}"],
  outOfMemory: "JavaScript heap out of memory|Array buffer allocation failed|Fatal \\w+ (OOM|out of memory)",
  example: "void 0;\n",
});

const gcc = (language: string, ...flags: string[]): string[] => [
  ...["{tool}", "-O2", "-pipe", "-MMD", "-MF", "{deps}", "-iquote", "{sourceDir}", "-o", "{out}"],
  ...["-x", language, "{sources}", ...flags],
];

const BUILT_IN: LanguageTable = {
  typescript: node("TypeScript", [".ts", ".mts", ".cts"]),
  javascript: node("JavaScript", [".js", ".mjs", ".cjs"]),
  c: {
    name: "C",
    extensions: [".c"],
    tool: ["gcc", "clang", "cc"],
    compile: gcc("c", "-std=gnu17", "-pthread", "-lm"),
    optionalFlags: STATIC,
    run: ["{out}"],
    example: "#include <stdio.h>\nint main(void) { return 0; }\n",
  },
  cpp: {
    name: "C++",
    extensions: [".cpp", ".cc", ".cxx", ".c++", ".C"],
    tool: ["g++", "clang++", "c++"],
    compile: gcc("c++", "-std=gnu++20", "-pthread"),
    run: ["{out}"],
    optionalFlags: STATIC,
    outOfMemory: "std::bad_alloc",
    example: "#include <cstdio>\nint main() {}\n",
  },
  java: {
    name: "Java",
    extensions: [".java"],
    kind: "java",
    tool: ["javac"],
    probe: ["-J-XshowSettings:properties", "-version"],
    locate: "java\\.home = (?<home>.+)",
    compile: [
      ...["{home}/bin/javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xmx1g"],
      ...["-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", "{dir}", "-d", "{dir}", "{sources}"],
    ],
    run: [...JVM, "-Xms{heapMiB}m", "-Xmx{heapMiB}m", "-Xmn{youngMiB}m", "-Xss{stackKiB}k", ...JAVA_MAIN],
    reads: ["{home}"],
    outOfMemory: "java\\.lang\\.OutOfMemoryError(?!: unable to create)",
    example: "class Main { public static void main(String[] args) {} }\n",
  },
  python: {
    name: "Python",
    extensions: [".py", ".py3"],
    kind: "python",
    tool: ["python3", "python"],
    probe: ["-c", "import sys; print(sys.version.split()[0], sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"],
    locate: "^3.*\\n(?<tool>.+)\\n(?<home>.+)\\n(?<base>.+)",
    compile: [
      ...["{tool}", "-I", "-S", "-W", "ignore", "-c"],
      "import sys; sys.tracebacklimit = 0\nfor f in sys.argv[1:]: compile(open(f, 'rb').read(), f, 'exec')",
      "{sources}",
    ],
    run: ["{tool}", "-E", "-s", "-B", "-X", "utf8", "{main}"],
    reads: ["{tool}", "{home}/lib", "{home}/pyvenv.cfg", "{base}/lib"],
    outOfMemory: "(^|\\n)MemoryError",
    example: "pass\n",
  },
  go: {
    name: "Go",
    extensions: [".go"],
    kind: "go",
    tool: ["go"],
    probe: ["env", "GOVERSION", "GOROOT"],
    locate: "\\n(?<home>.+)",
    compile: ["{home}/bin/go", "build", "-buildvcs=false", "-o", "{out}", "{sources}"],
    compileEnv: { GOCACHE: "{cache}", GO111MODULE: "off", GOTOOLCHAIN: "local", CGO_ENABLED: "0" },
    run: ["{out}"],
    env: { GOMEMLIMIT: "{heapMiB}MiB", GOMAXPROCS: "1" },
    outOfMemory: "fatal error: (runtime: )?out of memory",
    example: "package main\n\nfunc main() {}\n",
  },
  rust: {
    name: "Rust",
    extensions: [".rs"],
    tool: ["rustc"],
    probe: ["--print", "sysroot"],
    locate: "^(?<home>.+)",
    compile: [
      ...["{home}/bin/rustc", "-O", "--edition=2021", "--crate-name=main", "--cap-lints=allow", "-Cstrip=debuginfo"],
      "--emit=link={out},dep-info={deps}",
      "{source}",
    ],
    run: ["{out}"],
    outOfMemory: "memory allocation of \\d+ bytes failed",
    example: "fn main() {}\n",
  },
};

const BOJ_C_FLAGS = ["-Wall", "-lm", "-static", "-DONLINE_JUDGE", "-DBOJ"];
const BOJ_SCRIPT = { timeFactor: 3, extraTimeMs: 2000, memoryFactor: 2 };
const BOJ_NODE = { ...BOJ_SCRIPT, run: ["{tool}", "--stack-size=65536", ...NODE_HEAP, "{main}"] };

const PROFILES: Record<Profile, Record<string, Partial<Language>>> = {
  boj: {
    typescript: BOJ_NODE,
    javascript: BOJ_NODE,
    c: { compile: gcc("c", "-std=gnu17", ...BOJ_C_FLAGS) },
    cpp: { compile: gcc("c++", "-std=gnu++20", ...BOJ_C_FLAGS) },
    java: {
      ...{ timeFactor: 2, extraTimeMs: 1000, memoryFactor: 2, extraMemoryMiB: 16 },
      run: [...JVM, "-Xms1024m", "-Xmx1920m", "-Xss512m", "-DONLINE_JUDGE=1", "-DBOJ=1", ...JAVA_MAIN],
    },
    python: { ...BOJ_SCRIPT, extraMemoryMiB: 32, run: BUILT_IN.python!.run.toSpliced(1, 0, "-W", "ignore") },
  },
};

/** The built-in rows, then a profile's changes, then a workspace's. `origin` names the file of the last. */
export function languageTable(
  profile?: Profile,
  overrides: Record<string, Partial<Language>> = {},
  origin = "",
): LanguageTable {
  const table: LanguageTable = {};
  // A workspace's rows come first, so that they win an extension.
  for (const id of new Set([...Object.keys(overrides), ...Object.keys(BUILT_IN)])) {
    const row = { name: id, ...BUILT_IN[id], ...(profile && PROFILES[profile][id]), ...overrides[id] };
    if (overrides[id]?.compile) row.optionalFlags = overrides[id].optionalFlags;
    if (overrides[id]?.run) row.quickRun = overrides[id].quickRun;
    const { extensions, tool, run } = row;
    if (!extensions || !tool || !run) {
      throw new InputError(`${origin}: the new language "${id}" needs "extensions", "tool" and "run". Add them.`);
    }
    table[id] = { ...row, extensions, tool, run };
  }
  return table;
}

export function findLanguage(table: LanguageTable, file: string): string | undefined {
  const withExtension = (extension: string): string | undefined =>
    Object.keys(table).find((id) => table[id]!.extensions.includes(extension));
  const extension = path.extname(file);
  return withExtension(extension) ?? withExtension(extension.toLowerCase());
}

export function requireLanguage(table: LanguageTable, file: string): string {
  const id = findLanguage(table, file);
  if (id) return id;
  const known = Object.values(table).map((language) => language.extensions[0]);
  throw new InputError(
    `${file}: no language has this file's extension. Use one of ${known.join(" ")}, or add a language in tsjudge.json.`,
  );
}
