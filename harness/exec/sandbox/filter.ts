import { SYSCALLS, type Syscall } from "./syscalls.js";

export type Architecture = "x64" | "arm64";
/** A compiler's own code is trusted, though what it is fed is not: it may start processes and set files' modes. */
export type Tenant = "submission" | "compiler";

/** Harmless whatever their arguments, given that Landlock guards what is opened, made or removed. */
const PLAIN = `
  read write readv writev pread64 pwrite64 preadv pwritev lseek close close_range dup dup2 dup3 pipe pipe2 sendfile
  fsync fdatasync ftruncate fadvise64 stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
  readlink readlinkat getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat
  renameat2 creat brk munmap mremap mprotect madvise mincore msync membarrier pkey_alloc pkey_free pkey_mprotect
  futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity sched_getparam
  sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu rt_sigaction rt_sigprocmask rt_sigreturn
  rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall pause alarm setitimer getitimer poll ppoll select
  pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd2 timerfd_create
  timerfd_settime nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage getrlimit
  setrlimit sysinfo uname getrandom getpid gettid getppid getuid geteuid getgid getegid getresuid getresgid getgroups
  getpgrp wait4 execve exit exit_group`;
const FOR_COMPILERS = `
  open openat mmap kill tgkill tkill fcntl prctl prlimit64 fork vfork waitid setpgid socketpair sendto recvfrom sendmsg
  recvmsg chmod fchmod fchmodat utimensat flock fallocate copy_file_range link linkat`;
/** Refused like everything else that is not listed, but as forbidden rather than unknown, which reads better. */
const FORBIDDEN = `
  fork vfork socket socketpair chmod fchmod fchmodat chown fchown fchownat lchown utimensat link linkat symlink
  symlinkat truncate ptrace`;

type Instruction = [code: number, yes: number, no: number, value: number];

const ALLOW = 0x7fff0000;
const KILL = 0x80000000;
const [EPERM, ENOTTY, ENOSYS] = [1, 25, 38].map((errno) => 0x50000 | errno) as [number, number, number];
const AUDIT_ARCH = { x64: 0xc000003e, arm64: 0xc00000b7 };
/** The launcher puts the run's process id in its place. */
const OWN_PID = 0x7fedface;

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
/** Its low half, which is all that the kernel reads of the arguments tested here. */
const loadArgument = (position: number): Instruction => load(16 + 8 * position);
const mask = (bits: number): Instruction => [0x54, 0, 0, bits];
const skipUnless = (value: number, count: number): Instruction => [0x15, 0, count, value];
const give = (action: number): Instruction => [0x06, 0, 0, action];

/** Gives `action` if the argument, under a mask, is one of these values; otherwise goes on. */
function when(position: number, bits: number, values: number[], action: number): Instruction[] {
  return [loadArgument(position), mask(bits), ...values.flatMap((value) => [skipUnless(value, 1), give(action)])];
}

const allowIf = (position: number, values: number[], otherwise = EPERM, bits = 0xffffffff): Instruction[] => [
  ...when(position, bits, values, ALLOW),
  give(otherwise),
];

const [O_ACCMODE, O_TRUNC, O_TMPFILE] = [3, 0x200, 0x400000];
const [MAP_SHARED, MAP_ANONYMOUS] = [1, 0x20];
const [CLONE_FILES, CLONE_THREAD, CLONE_NAMESPACES] = [0x400, 0x10000, 0x7e020000];

/** Before version 3, Landlock lets a read-only open truncate. A nameless file would escape the scratch folder's count. */
const opening = (position: number): Instruction[] => [
  ...when(position, O_TRUNC | O_ACCMODE, [O_TRUNC, O_TRUNC | O_ACCMODE], EPERM),
  ...allowIf(position, [0], EPERM, O_TMPFILE),
];

/** Asking whether it is a terminal, how much is waiting, and setting blocking and close-on-exec. */
const IOCTL = allowIf(1, [0x5401, 0x5413, 0x541b, 0x5421, 0x5450, 0x5451], ENOTTY);

const CONDITIONAL: Record<Tenant, Partial<Record<Syscall, Instruction[]>>> = {
  submission: {
    open: opening(1),
    openat: opening(2),
    // Shared memory keeps its pages when they are no longer resident in the process.
    mmap: [...when(3, MAP_SHARED | MAP_ANONYMOUS, [MAP_SHARED | MAP_ANONYMOUS], EPERM), give(ALLOW)],
    // Threads only. clone3 hides its flags from a filter, so it is unknown, and libraries fall back to this.
    clone: allowIf(0, [CLONE_THREAD | CLONE_FILES], EPERM, CLONE_THREAD | CLONE_FILES | CLONE_NAMESPACES),
    kill: allowIf(0, [OWN_PID]),
    tgkill: allowIf(0, [OWN_PID]),
    tkill: allowIf(0, [OWN_PID]),
    // Duplicating, and getting and setting flags; not signals on events, leases, locks or pipe sizes.
    fcntl: allowIf(1, [0, 1, 2, 3, 4, 1030]),
    ioctl: IOCTL,
    // Naming a thread.
    prctl: allowIf(0, [15, 16]),
    prlimit64: allowIf(0, [0]),
  },
  compiler: { clone: allowIf(0, [0], EPERM, CLONE_NAMESPACES), ioctl: IOCTL },
};

/** A seccomp program that allows what is known and refuses all else. */
export function assembleFilter(tenant: Tenant, architecture: Architecture): Instruction[] {
  const bodies = new Map<number, Instruction[]>();
  const assign = (name: string, body: Instruction[]): void => {
    const number = (SYSCALLS[name as Syscall] as readonly number[])[architecture === "x64" ? 0 : 1];
    if (number !== undefined) bodies.set(number, body);
  };
  const [allow, forbid, unknown] = [[give(ALLOW)], [give(EPERM)], [give(ENOSYS)]];
  for (const name of FORBIDDEN.trim().split(/\s+/)) assign(name, forbid);
  for (const name of (PLAIN + (tenant === "compiler" ? FOR_COMPILERS : "")).trim().split(/\s+/)) assign(name, allow);
  for (const [name, body] of Object.entries(CONDITIONAL[tenant])) assign(name, body);

  // Runs of numbers with the same treatment, searched by halves: the kernel tries every number when it installs this.
  const runs: { from: number; body: Instruction[] }[] = [];
  for (let number = 0; number <= Math.max(...bodies.keys()) + 1; number++) {
    const body = bodies.get(number) ?? unknown;
    if (runs.at(-1)?.body !== body) runs.push({ from: number, body });
  }
  const search = (part: typeof runs): Instruction[] => {
    if (part.length === 1) return part[0]!.body;
    const middle = part.length >> 1;
    const [lower, upper] = [search(part.slice(0, middle)), search(part.slice(middle))];
    if (lower.length > 255) throw new RangeError("The seccomp filter has outgrown a jump.");
    return [[0x35, lower.length, 0, part[middle]!.from], ...lower, ...upper];
  };
  return [load(4), [0x15, 1, 0, AUDIT_ARCH[architecture]], give(KILL), load(0), ...search(runs)];
}

/** As the launcher reads it. */
export function encodeFilter(instructions: Instruction[]): string {
  const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, "0");
  return instructions
    .map(([code, yes, no, value]) => hex(code, 2) + hex(yes, 2) + hex(no, 2) + hex(value, 8))
    .join(" ");
}
