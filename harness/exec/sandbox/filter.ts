import {
  assemble,
  BIT_TO_SPARE,
  type BpfStep,
  give,
  type Instruction,
  ifAnyOf,
  ifEqual,
  LOAD_SPARE,
  load,
  mask,
} from "./bpf.js";
import { SYSCALLS, type Syscall } from "./syscalls.js";

export type Architecture = "x64" | "arm64";
/** A compiler's own code is trusted, though what it is fed is not: it may start processes and set files' modes. */
export type FilterKind = "submission" | "host" | "compiler";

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
  getpgrp wait4 execve exit exit_group flock rt_sigpending signalfd4 timer_create timer_settime timer_gettime
  timer_getoverrun timer_delete timerfd_gettime sendto recvfrom getsockname getpeername getsockopt shutdown`;
const FOR_COMPILERS = `
  open openat mmap kill tgkill tkill fcntl prctl prlimit64 fork vfork waitid setpgid socketpair sendmsg recvmsg chmod
  fchmod fchmodat utimensat fallocate copy_file_range link linkat`;
/** Refused like everything else that is not listed, but as forbidden rather than unknown, which reads better. */
const FORBIDDEN = `
  fork vfork socket chmod fchmodat chown fchown fchownat lchown link linkat symlink
  symlinkat truncate ptrace`;

const [ALLOW, FORBID, UNKNOWN, NO_TERMINAL, KILL] = ["allow", "EPERM", "ENOSYS", "ENOTTY", "kill the run"];
/** The call seems to succeed, and does nothing. */
const IGNORE = "ignore";
const UNSUPPORTED = "EOPNOTSUPP";
const ACTIONS = {
  [IGNORE]: 0x50000,
  [UNSUPPORTED]: 0x5005f,
  [ALLOW]: 0x7fff0000,
  [FORBID]: 0x50001,
  [UNKNOWN]: 0x50026,
  [NO_TERMINAL]: 0x50019,
  [KILL]: 0x80000000,
};
const AUDIT_ARCH = { x64: 0xc000003e, arm64: 0xc00000b7 };
/** The launcher puts the run's process id in its place. */
const OWN_PID = 0x7fedface;

/** Its low half, which is all that the kernel reads of the arguments tested here. */
const loadArgument = (position: number): BpfStep => load(16 + 8 * position);

/** Decides by whether an argument, under a mask if there is one, is among these values. */
const decide = (position: number, values: number[], among: string, otherwise: string, bits?: number): BpfStep[] => [
  loadArgument(position),
  ...(bits === undefined ? [] : [mask(bits)]),
  ...values.map((value, at) => ifEqual(value, among, at === values.length - 1 ? otherwise : undefined)),
];
const allowIf = (position: number, values: number[], bits?: number): BpfStep[] =>
  decide(position, values, ALLOW, FORBID, bits);

const [O_ACCMODE, O_TRUNC, O_TMPFILE] = [3, 0x200, 0x400000];
const SHARED_AND_ANONYMOUS = 0x21;
const [CLONE_FILES, CLONE_THREAD, CLONE_NAMESPACES] = [0x400, 0x10000, 0x7e020000];

/** Refuses O_TMPFILE, whose file the size limit would not see, and O_TRUNC when reading, which old Landlock allows. */
const opening = (position: number): BpfStep[] => [
  loadArgument(position),
  ifAnyOf(O_TMPFILE, FORBID),
  mask(O_TRUNC | O_ACCMODE),
  ifEqual(O_TRUNC, FORBID),
  ifEqual(O_TRUNC | O_ACCMODE, FORBID, ALLOW),
];

/** Asking whether it is a terminal, how much is waiting, and setting blocking and close-on-exec. */
const IOCTL = decide(1, [0x5401, 0x5413, 0x541b, 0x5421, 0x5450, 0x5451], ALLOW, NO_TERMINAL);

const [SET_SECCOMP, NO_NEW_PRIVILEGES] = [22, 38];
const AT_FDCWD = -100 >>> 0;
const [AF_UNIX, SOCK_STREAM] = [1, 1];
const always = (action: string): BpfStep[] => [ifEqual(0, action, action)];

const FOR_BOTH: Record<string, BpfStep[]> = {
  ioctl: IOCTL,
  // Runtimes set their threads' priorities and cores as they start them. A run gets no more of the machine for that, and no less.
  "sched_setscheduler sched_setparam": always(IGNORE),
  sched_setaffinity: decide(0, [0, OWN_PID], IGNORE, FORBID),
  setpriority: decide(1, [0, OWN_PID], IGNORE, FORBID),
  getpriority: allowIf(1, [0, OWN_PID]),
  "getpgid getsid": allowIf(0, [0, OWN_PID]),
};

const FOR_SUBMISSIONS: Record<string, BpfStep[]> = {
  open: opening(1),
  openat: opening(2),
  // Shared memory keeps its pages when they are no longer resident in the process.
  mmap: decide(3, [SHARED_AND_ANONYMOUS], FORBID, ALLOW, SHARED_AND_ANONYMOUS),
  // Threads only. clone3 hides its flags from a filter, so it is unknown, and libraries fall back to this.
  clone: allowIf(0, [CLONE_THREAD | CLONE_FILES], CLONE_THREAD | CLONE_FILES | CLONE_NAMESPACES),
  "kill tgkill tkill": allowIf(0, [OWN_PID]),
  // Duplicating, flags and locks; not signals on events, leases or larger pipes.
  fcntl: allowIf(1, [0, 1, 2, 3, 4, 5, 6, 7, 1030, 1032]),
  // Java's files and Python's asyncio need a pair. Unlike a datagram socket, a stream can reach only its other end.
  socketpair: [loadArgument(0), ifEqual(AF_UNIX, undefined, FORBID), ...allowIf(1, [SOCK_STREAM], 0xf)],
  // Copying ends by setting the open copy's mode and times. Landlock does not guard those, so they are never really set.
  "fchmod utimensat": decide(0, [0, 1, 2, AT_FDCWD], FORBID, IGNORE),
  // It could take a disk in an instant. With this answer, libraries write the zeros themselves.
  fallocate: always(UNSUPPORTED),
  ...FOR_BOTH,
  // Naming a thread.
  prctl: allowIf(0, [15, 16]),
  prlimit64: allowIf(0, [0]),
};

const CONDITIONAL: Record<FilterKind, Record<string, BpfStep[]>> = {
  submission: FOR_SUBMISSIONS,
  // A second filter can only take more away.
  host: { ...FOR_SUBMISSIONS, prctl: allowIf(0, [15, 16, SET_SECCOMP, NO_NEW_PRIVILEGES]) },
  compiler: { clone: allowIf(0, [0], CLONE_NAMESPACES), ...FOR_BOTH },
};

/** Whether the filter lets a call through whatever its arguments. */
export const isPlainCall = (name: string): boolean => PLAIN.split(/\s+/).includes(name);

/**
 * A seccomp program that allows what is known and refuses all else. The kernel compiles it anew for each run, at a cost
 * that grows with its length, so the lists are held as bit sets, 32 calls to a word.
 */
export function assembleFilter(kind: FilterKind, architecture: Architecture): Instruction[] {
  const numbersOf = (names: string): number[] =>
    names
      .trim()
      .split(/\s+/)
      .flatMap((name) => (SYSCALLS[name as Syscall] as readonly number[])[architecture === "x64" ? 0 : 1] ?? []);
  const conditional = Object.entries(CONDITIONAL[kind]);
  const allowed = numbersOf(PLAIN + (kind === "compiler" ? FOR_COMPILERS : ""));
  const forbidden = numbersOf(FORBIDDEN);
  const words = [...new Set([...allowed, ...forbidden].map((number) => number >> 5))].sort((a, b) => a - b);
  const bitsOf = (numbers: number[], word: number): number =>
    numbers.reduce((bits, number) => (number >> 5 === word ? bits | (1 << (number & 31)) : bits), 0) >>> 0;
  return assemble([
    load(4),
    ifEqual(AUDIT_ARCH[architecture], undefined, KILL),
    load(0),
    ...BIT_TO_SPARE,
    load(0),
    ...conditional.flatMap(([names]) => numbersOf(names).map((number) => ifEqual(number, names))),
    mask(~31 >>> 0),
    ...words.flatMap((word) => [
      ifEqual(32 * word, undefined, word === words.at(-1) ? UNKNOWN : `past ${word}`),
      LOAD_SPARE,
      ...(bitsOf(forbidden, word)
        ? [ifAnyOf(bitsOf(allowed, word), ALLOW), ifAnyOf(bitsOf(forbidden, word), FORBID, UNKNOWN)]
        : [ifAnyOf(bitsOf(allowed, word), ALLOW, UNKNOWN)]),
      `past ${word}`,
    ]),
    ...conditional.flatMap(([names, body]) => [names, ...body]),
    ...Object.entries(ACTIONS).flatMap(([label, action]) => [label, give(action)]),
  ]);
}
