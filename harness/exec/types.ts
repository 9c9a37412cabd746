import type { Duplex } from "node:stream";

/** Something built and ready to run. */
export interface Program {
  /** Changes whenever the source, an import, a flag or the toolchain does. */
  id: string;
  language: string;
  /** An absolute path and its arguments. Placeholders such as `{heapMiB}` are filled in from the limits. */
  command: string[];
  /** A command that starts sooner, and does the same as long as the run needs little memory and little stack. */
  quickCommand?: string[];
  env: Record<string, string>;
  /** The files and folders it needs to read: its runtime and itself. */
  reads: string[];
  /** A pattern for what its runtime writes to stderr when it runs out of memory. */
  outOfMemory?: string;
  /** Folders whose names it may list, even where it may not read all that is in them. */
  lists?: string[];
  /** See `Language.writesMark`. */
  writesMark?: boolean;
  /** It is a binary that needs no interpreter or virtual machine. */
  standalone?: boolean;
  /** Which host could run it warm. */
  host?: "native" | "python" | "pypy";
  /** For JavaScript and TypeScript. */
  script?: Script;
}

/** What is known of a compiled script. */
export interface Script {
  /** The file that holds all of its code, as CommonJS. */
  file: string;
  /** The file that Node is started with. For an ES module, it calls what `file` exports with its `import.meta`. */
  entry: string;
  isModule: boolean;
  /** It leaves an `import()` for Node to carry out. */
  callsImport: boolean;
}

/** The points at which a run is stopped. */
export interface RunLimits {
  cpuMs: number;
  wallMs: number;
  memoryBytes: number;
  outputBytes: number;
}

export interface RunRequest {
  program: Program;
  limits: RunLimits;
  args?: string[];
  /** The file behind stdin. Empty if absent. */
  input?: string;
  /** Files to copy into the run's folder, by the name they get there. */
  files?: Record<string, string>;
  /** A folder to run in, instead of a new, empty one. */
  cwd?: string;
  /**
   * Absent: a solution, which is confined. A `host` is a solution that may also filter its own system calls. `trusted`
   * is not confined, and `compiler` is confined more loosely.
   */
  role?: "host" | "trusted" | "compiler";
  /** Folders that a confined compiler may write to, besides its own. */
  writes?: string[];
  /** In a dialogue, the exit statuses of this side after which the other is not waited for. */
  rejects?: number[];
  /** Note the system calls that fail. That slows the run, so it serves to explain a verdict and never to give one. */
  trace?: boolean;
}

/** As `launcher/launcher.h` describes it. */
export interface Confinement {
  allow: string[];
  handled: number;
  scopes: number;
  filter: string;
  threads?: number;
  scratchBytes?: number;
}

/** A request with everything decided, as a runner gets it. */
export interface Launch {
  command: string[];
  env: Record<string, string>;
  cwd: string;
  input: string;
  limits: RunLimits;
  rejects: number[];
  confinement?: Confinement;
  trace?: boolean;
}

/** `wall` counts the time that a run used or slept. `busy` is for one that the machine has kept waiting far too long. */
export type StopReason =
  "cpu" | "wall" | "busy" | "memory" | "output" | "scratch" | "threads" | "rejected" | "cancelled";

export type Ending =
  { kind: "exited"; status: number } | { kind: "signalled"; signal: string } | { kind: "stopped"; reason: StopReason };

/** What happened in one run. A figure that was not measured is null. */
export interface Measurement {
  ending: Ending;
  cpuMs: number | null;
  wallMs: number;
  /** The part of `wallMs` in which it waited for a core, for the disk, or for the other side of a dialogue to think. */
  waitedMs?: number;
  peakBytes: number | null;
  outputBytes: number;
  /** The start and the end of it, where it is long. */
  stderr: string;
  /** The disk that holds its output was full at some moment. */
  diskWasFull?: boolean;
  /** Of a traced run. */
  failedCalls?: FailedCall[];
}

export interface FailedCall {
  /** Such as `openat`. */
  name: string;
  /** Such as `EACCES`. */
  error: string;
  path?: string;
}

export interface Dialogue {
  sides: [Measurement, Measurement];
  endedFirst: 0 | 1;
  /** Lines from the first side start with `>`, lines from the second with `<`. */
  transcript: string;
}

export type LimitName = "cpu" | "wall" | "memory" | "stack" | "output";

/** One run's input as text, and its arguments. */
export interface ProgramInput {
  input: string;
  args?: string[];
}

/** What differs between the runs of a series. `input` and `output` are files. */
export interface Turn {
  args: string[];
  input: string;
  output: string;
}

/** Runs one thing at a time. */
export interface Supervisor {
  run(launch: Launch, output: string, signal?: AbortSignal): Promise<Measurement>;
  /** Takes the first turn, and the next ones for as long as each succeeds quickly and leaves its folder untouched. */
  runSeries?(launch: Launch, turns: Turn[], signal?: AbortSignal): Promise<Measurement[]>;
  /** Runs two programs, each reading what the other writes. */
  converse(first: Launch, second: Launch, signal?: AbortSignal): Promise<Dialogue>;
  close(): Promise<void>;
}

/** A program that stays running, with a socket to the harness on descriptor 6. */
export interface ResidentProcess {
  channel: Duplex;
  /** Undefined if it could not be started. */
  ended: Promise<Measurement | undefined>;
}

export interface Runner {
  name: "launcher" | "portable";
  enforced: LimitName[];
  /** For a Node program, where that is more. */
  enforcedInNode?: LimitName[];
  /** Why the launcher is not in use. */
  fallbackReason?: string;
  /** 0 where nothing can be confined. */
  landlockVersion: number;
  openSupervisor(): Supervisor;
  /** It runs until the signal is aborted. */
  startResident(launch: Launch, output: string, signal: AbortSignal): ResidentProcess;
}
