import fs from "node:fs";
import path from "node:path";
import { remember } from "../../support/collections.js";
import { isInside } from "../../support/paths.js";
import type { Confinement, RunRequest } from "../types.js";
import { encode } from "./bpf.js";
import { type Architecture, assembleFilter, type FilterKind } from "./filter.js";
import type { Secrets } from "./secrets.js";

// Landlock's rights.
const EXECUTE = 1;
const WRITE_FILE = 1 << 1;
const LIST = 1 << 3;
const READ = (1 << 2) | LIST;
const REMOVE = (1 << 4) | (1 << 5);
const MAKE_FOLDER_OR_FILE = (1 << 7) | (1 << 8);
const MOVE = 1 << 13;
const TRUNCATE = 1 << 14;
const WRITE = READ | WRITE_FILE | REMOVE | MAKE_FOLDER_OR_FILE | MOVE | TRUNCATE;
/** Abstract sockets and signals, from version 6. */
const SCOPES = 3;

const MOST_THREADS = 128;

const LIBRARIES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/nodejs", "/usr/share/zoneinfo"];
const SETTINGS = ["/etc/ld.so.cache", "/etc/localtime", "/etc/crypto-policies", "/usr/share/crypto-policies"];
const DEVICES = ["/dev/urandom", "/dev/random", "/dev/zero"];
const MACHINE = [
  "/proc/meminfo",
  "/proc/cpuinfo",
  "/proc/stat",
  "/proc/loadavg",
  "/proc/uptime",
  "/sys/devices/system/cpu",
];
const TOOL_FOLDERS = /^(bin|lib|lib64|libexec|include|.*-linux-\w+)$/;

function entriesOf(folder: string, pattern = /./): string[] {
  try {
    return fs.readdirSync(folder).flatMap((name) => (pattern.test(name) ? path.join(folder, name) : []));
  } catch {
    return [];
  }
}

function realPaths(places: string[]): string[] {
  return places.flatMap((place) => (fs.existsSync(place) ? fs.realpathSync.native(place) : []));
}

/** The libraries that this very Node has loaded, which a version manager or conda keeps outside the system's folders. */
function librariesOfNode(): string[] {
  return fs.readFileSync("/proc/self/maps", "utf8").match(/\/.*\.so[.\d]*$/gm) ?? [];
}

/** What every program of a kind may read. Each kind gets all that the one before it does. */
function systemPlaces(kind: "binary" | "runtime" | "compiler"): string[] {
  const places = [...LIBRARIES, ...DEVICES, ...SETTINGS.slice(0, 2)];
  if (kind !== "binary")
    places.push(...SETTINGS, ...MACHINE, ...entriesOf("/etc", /^(java|python|pypy|mono)/), ...librariesOfNode());
  if (kind !== "compiler") return realPaths(places);
  const tools = ["/usr", "/usr/local"].flatMap((prefix) => entriesOf(prefix, TOOL_FOLDERS));
  return realPaths([...places, "/bin", ...tools, ...entriesOf("/usr/share", /^go/)]);
}

/** Decides what each run may touch. */
export class Sandbox {
  readonly #filters = new Map<FilterKind, string>();
  readonly #system = new Map<string, string[]>();
  readonly #readable = new WeakMap<object, { secrets: number; rules: string[] }>();

  constructor(
    readonly landlockVersion: number,
    private readonly secrets: Secrets,
  ) {}

  confine(request: RunRequest, folder: string): Confinement {
    const { program, limits, writes = [], files = {} } = request;
    const filterKind: FilterKind = request.role === "compiler" || request.role === "host" ? request.role : "submission";
    let known = this.#readable.get(program);
    if (known?.secrets !== this.secrets.count) {
      const rules = this.#readableBy(request, filterKind).map((place) => `${READ | EXECUTE} ${place}`);
      known = { secrets: this.secrets.count, rules };
      this.#readable.set(program, known);
    }
    const version = this.landlockVersion;
    const given = Object.values(files).reduce((sum, file) => sum + fs.statSync(file).size, 0);
    return {
      allow: [
        ...known.rules,
        ...(program.lists ?? []).map((place) => `${LIST} ${place}`),
        `${READ} /proc/self`,
        `${READ | WRITE_FILE | TRUNCATE} /dev/null`,
        ...[folder, ...writes].map((place) => `${WRITE} ${place}`),
      ],
      handled: 2 ** (version >= 5 ? 16 : version >= 3 ? 15 : 12 + version) - 1,
      scopes: version >= 6 ? SCOPES : 0,
      filter: remember(this.#filters, filterKind, () =>
        encode(assembleFilter(filterKind, process.arch as Architecture)),
      ),
      ...(filterKind !== "compiler" && { threads: MOST_THREADS, scratchBytes: limits.outputBytes + given + 4096 }),
    };
  }

  #readableBy({ program }: RunRequest, filterKind: FilterKind): string[] {
    const kind = filterKind === "compiler" ? filterKind : program.standalone ? "binary" : "runtime";
    const system = remember(this.#system, kind, () => systemPlaces(kind));
    const compilers = kind === "compiler" ? realPaths([program.command[0]!]) : [];
    const beside = compilers.flatMap((tool) => entriesOf(path.resolve(tool, "../.."), TOOL_FOLDERS));
    const places = [...system, ...realPaths([...program.reads, ...beside])];
    const all = [...new Set(places.flatMap((place) => this.#withoutSecrets(place)))];
    return all.filter((place) => !all.some((other) => other !== place && isInside(other, place)));
  }

  /** Landlock cannot deny. So a folder that holds a secret is replaced by its other entries. */
  #withoutSecrets(place: string): string[] {
    if (this.secrets.has(place)) return [];
    if (!this.secrets.lieWithin(place)) return [place];
    return entriesOf(place)
      .filter((entry) => !fs.lstatSync(entry).isSymbolicLink())
      .flatMap((entry) => this.#withoutSecrets(entry));
  }
}
