import path from "node:path";
import { DOTNET_USINGS } from "./dotnet.js";
import type { Language, LanguageTable, Profile } from "./language.js";

const NODE_HEAP = ["--max-old-space-size={heapMiB}", "--max-semi-space-size={youngMiB}"];
const JVM = [
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-XX:ActiveProcessorCount=2",
  "-Dfile.encoding=UTF-8",
  "-Djava.io.tmpdir=.",
];
const JVM_SIZES = ["-Xms{heapMiB}m", "-Xmx{heapMiB}m", "-Xmn{youngMiB}m", "-Xss{stackKiB}k"];
const JVM_OUT_OF_MEMORY = "java\\.lang\\.OutOfMemoryError(?!: unable to create)";
const JAVA = ["{home}/bin/java", ...JVM];
const JAVA_MAIN = ["-cp", "{classPath}", "{main}"];
const KOTLIN = ["{jdk}/bin/java", ...JVM];
const KOTLIN_LIBRARIES = ["", "-jdk7", "-jdk8"].map((part) => `{home}/lib/kotlin-stdlib${part}.jar`);
const KOTLIN_MAIN = ["-cp", ["{classPath}", ...KOTLIN_LIBRARIES].join(path.delimiter), "{main}"];

/** Loading libraries takes longer than a small case does. Before glibc 2.34, static threads need the whole archive. */
const STATIC = process.platform === "linux" ? ["-static", "-Wl,--whole-archive,-lpthread,--no-whole-archive"] : [];

/** There, a program's stack is set when it is linked, and MinGW's libraries may not be on the PATH. */
const ON_WINDOWS = process.platform === "win32" ? ["-static", "-Wl,--stack,268435456"] : [];
/** On macOS, g++ is Apple's clang, which has no bits/stdc++.h. Homebrew's GCC has its version in its name. */
const HOMEBREW = process.platform === "darwin" ? [17, 16, 15, 14, 13, 12].map((version) => `g++-${version}`) : [];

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

const C_FAMILY = {
  kind: "c",
  optionalFlags: [...STATIC, ...ON_WINDOWS],
  judgeFlags: ["-DONLINE_JUDGE"],
  sanitizeFlags: [
    ...["-g", "-O1", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"],
    ...["-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
  ],
  run: ["{out}"],
  // A leak is no fault in a solution, and looking for one needs a second process. Freed memory is kept back only briefly.
  env: {
    ASAN_OPTIONS: "detect_leaks=0:quarantine_size_mb=32:print_legend=0:handle_abort=1",
    LSAN_OPTIONS: "detect_leaks=0",
  },
} satisfies Partial<Language>;

const DOTNET_LIBRARIES =
  `Private.CoreLib Runtime Console Memory Linq Linq.Expressions Linq.Parallel Linq.Queryable Collections
  Collections.Concurrent Collections.Immutable Collections.NonGeneric Collections.Specialized ObjectModel ComponentModel
  ComponentModel.Primitives Runtime.Numerics Runtime.InteropServices Runtime.Intrinsics Numerics.Vectors Text.Encoding.Extensions
  Text.RegularExpressions Text.Json Threading Threading.Thread Threading.Tasks.Parallel Threading.Channels Diagnostics.Process
  Diagnostics.TraceSource Drawing.Primitives Security.Cryptography Net.Http Data.Common Private.Xml Private.Xml.Linq Private.Uri`
    .split(/\s+/)
    .map((name) => `System.${name}.dll`)
    .join(",");
/** No sockets for debuggers, no shared memory for compiled code, no thread for collecting, and no need of ICU. */
const DOTNET_ENV = {
  DOTNET_EnableDiagnostics: "0",
  DOTNET_EnableWriteXorExecute: "0",
  DOTNET_gcConcurrent: "0",
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0",
};

const PYTHON_PROBE = `import os, site, sys
print(sys.version.split()[0], sys.executable, sys.prefix, sys.base_prefix, sep="\\n")
print("site=" + os.pathsep.join(site.getsitepackages()))
if site.ENABLE_USER_SITE: print("user=" + site.getuserbase(), site.getusersitepackages(), sep="\\n")`;

const python = (name: string, tool: string[]): Language => ({
  name,
  extensions: [".py", ".py3"],
  kind: "python",
  tool,
  probe: ["-c", PYTHON_PROBE],
  locate:
    "^3.*\\n(?<tool>.+)\\n(?<home>.+)\\n(?<base>.+)(\\nsite=(?<site>.*))?(\\nuser=(?<userBase>.+)\\n(?<userSite>.+))?",
  compile: [
    ...["{tool}", "-I", "-S", "-W", "ignore", "-c"],
    "import sys; sys.tracebacklimit = 0\nfor f in sys.argv[1:]: compile(open(f, 'rb').read(), f, 'exec')",
    "{sources}",
  ],
  run: ["{tool}", "-B", "-X", "utf8", "{main}"],
  reads: ["{tool}", "{home}/lib", "{home}/pyvenv.cfg", "{base}/lib"],
  outOfMemory: "(^|\\n)MemoryError",
  example: "pass\n",
});

export const BUILT_IN: LanguageTable = {
  typescript: node("TypeScript", [".ts", ".mts", ".cts"]),
  javascript: node("JavaScript", [".js", ".mjs", ".cjs"]),
  c: {
    name: "C",
    extensions: [".c"],
    tool: ["gcc", "clang", "cc"],
    compile: gcc("c", "-std=gnu17", "-pthread", "-lm"),
    ...C_FAMILY,
    example: "#include <stdio.h>\nint main(void) { return 0; }\n",
  },
  cpp: {
    name: "C++",
    extensions: [".cpp", ".cc", ".cxx", ".c++", ".C"],
    tool: [...HOMEBREW, "g++", "clang++", "c++"],
    compile: gcc("c++", "-std=gnu++20", "-pthread"),
    ...C_FAMILY,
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
      ...["-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", "{classPath}", "-d", "{dir}", "{sources}"],
    ],
    run: [...JAVA, ...JVM_SIZES, ...JAVA_MAIN],
    judgeRunFlags: ["-DONLINE_JUDGE=true"],
    reads: ["{home}"],
    outOfMemory: JVM_OUT_OF_MEMORY,
    example: "class Main { public static void main(String[] args) {} }\n",
  },
  python: python("Python", ["python3", "python"]),
  go: {
    name: "Go",
    extensions: [".go"],
    kind: "go",
    tool: ["go"],
    probe: ["env", "GOVERSION", "GOROOT"],
    locate: "\\n(?<home>.+)",
    compile: ["{home}/bin/go", "build", "-buildvcs=false", "-o", "{out}", "{sources}"],
    compileEnv: {
      GOCACHE: "{cache}",
      GO111MODULE: "off",
      GOTOOLCHAIN: "local",
      CGO_ENABLED: "0",
      // Keeps go from starting a process for its telemetry.
      GO_TELEMETRY_CHILD: "2",
    },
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
    judgeFlags: ["--cfg=ONLINE_JUDGE"],
    run: ["{out}"],
    outOfMemory: "memory allocation of \\d+ bytes failed",
    example: "fn main() {}\n",
  },
  kotlin: {
    name: "Kotlin",
    extensions: [".kt"],
    kind: "kotlin",
    tool: ["kotlinc"],
    probe: ["-J-XshowSettings:properties", "-version"],
    locate:
      "java\\.class\\.path = (?<home>.+).lib.kotlin-preloader[^]*java\\.home = (?<jdk>.+)[^]*(?<version>kotlinc.+)",
    compile: [
      ...[...KOTLIN, "-XX:TieredStopAtLevel=1", "-Xmx1g", "-Xss16m", "-cp", "{home}/lib/kotlin-preloader.jar"],
      ...["org.jetbrains.kotlin.preloading.Preloader", "-cp", "{home}/lib/kotlin-compiler.jar"],
      ...["org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-kotlin-home", "{home}", "-nowarn"],
      ...["-cp", "{classPath}", "-d", "{dir}", "{sources}"],
    ],
    run: [...KOTLIN, ...JVM_SIZES, ...KOTLIN_MAIN],
    judgeRunFlags: ["-DONLINE_JUDGE=true"],
    reads: ["{home}/lib", "{jdk}", "/usr/share/java"],
    outOfMemory: JVM_OUT_OF_MEMORY,
    example: "fun main() {}\n",
  },
  csharp: {
    name: "C#",
    extensions: [".cs"],
    kind: "dotnet",
    tool: ["dotnet"],
    orElse: "mono",
    probe: ["--info"],
    locate:
      ": +(?<sdk>(?<home>\\S.*).sdk.(?<version>\\d[^\\\\/\\n]*)).\\n[^]*Microsoft\\.NETCore\\.App (?<runtime>\\S+) ",
    compile: [
      ...[
        "{home}/dotnet",
        "exec",
        "{sdk}/Roslyn/bincore/csc.dll",
        "-nologo",
        "-noconfig",
        "-nostdlib",
        "-optimize+",
        "-unsafe",
      ],
      ...[
        "-warn:0",
        "-langversion:latest",
        "-debug:embedded",
        "-fullpaths",
        "-lib:{home}/shared/Microsoft.NETCore.App/{runtime}",
      ],
      ...[`-r:${DOTNET_LIBRARIES}`, "-out:{dir}/main.dll", "{sources}", DOTNET_USINGS],
    ],
    compileEnv: DOTNET_ENV,
    judgeFlags: ["-define:ONLINE_JUDGE"],
    run: ["{home}/dotnet", "exec", "{dir}/main.dll"],
    env: { ...DOTNET_ENV, DOTNET_GCHeapHardLimit: "{heapHex}", DOTNET_GCgen0size: "400000" },
    reads: ["{home}"],
    outOfMemory: "System\\.OutOfMemoryException|^Out of memory\\.",
    example: "class Program { static void Main() {} }\n",
  },
  mono: {
    name: "C# (Mono)",
    extensions: [".cs"],
    kind: "mono",
    tool: ["mono"],
    writesMark: true,
    compile: [
      ...["{tool}", "{prefix}/lib/mono/4.5/mcs.exe", "-optimize+", "-unsafe", "-warn:0", "-langversion:latest"],
      ...["-codepage:utf8", "-r:System.Numerics", "-out:{dir}/main.exe", "{sources}"],
    ],
    judgeFlags: ["-define:ONLINE_JUDGE"],
    run: ["{tool}", "{dir}/main.exe"],
    env: { MONO_GC_PARAMS: "soft-heap-limit={heapMiB}m", MONO_DEBUG: "no-gdb-backtrace" },
    reads: ["{prefix}/lib", "{prefix}/etc/mono"],
    outOfMemory: "System\\.OutOfMemoryException",
    example: "class Program { static void Main() {} }\n",
  },
  // Python's row comes first, so this one has to be asked for.
  pypy: { ...python("PyPy", ["pypy3"]), env: { PYPY_GC_NURSERY: "4MB", PYPY_GC_MAX_DELTA: "{youngMiB}MB" } },
};

/** macOS cannot link statically. */
const BOJ_C_FLAGS = ["-Wall", "-lm", ...(process.platform === "darwin" ? [] : ["-static"]), "-DBOJ"];
const BOJ_JVM = {
  timeFactor: 2,
  extraTimeMs: 1000,
  memoryFactor: 2,
  extraMemoryMiB: 16,
  judgeRunFlags: ["-DONLINE_JUDGE=1"],
};
const BOJ_JVM_FLAGS = ["-Xms1024m", "-Xmx1920m", "-Xss512m", "-DBOJ=1"];
const BOJ_SCRIPT = { timeFactor: 3, extraTimeMs: 2000, memoryFactor: 2 };
const BOJ_NODE = { ...BOJ_SCRIPT, run: ["{tool}", "--stack-size=65536", ...NODE_HEAP, "{main}"] };

export const PROFILES: Record<Profile, Record<string, Partial<Language>>> = {
  boj: {
    typescript: BOJ_NODE,
    javascript: BOJ_NODE,
    c: { compile: gcc("c", "-std=gnu17", ...BOJ_C_FLAGS) },
    cpp: { compile: gcc("c++", "-std=gnu++20", ...BOJ_C_FLAGS) },
    java: {
      ...BOJ_JVM,
      run: [...JAVA, ...BOJ_JVM_FLAGS, ...JAVA_MAIN],
    },
    kotlin: { ...BOJ_JVM, run: [...KOTLIN, ...BOJ_JVM_FLAGS, ...KOTLIN_MAIN] },
    python: { ...BOJ_SCRIPT, extraMemoryMiB: 32, run: BUILT_IN.python!.run.toSpliced(1, 0, "-W", "ignore") },
    pypy: { ...BOJ_SCRIPT, extraMemoryMiB: 128 },
  },
};
