/* Catches the program's system calls and crashes. */
#include "host.h"

#define CPU_CLOCK(id) ((id) == CLOCK_PROCESS_CPUTIME_ID || (id) == CLOCK_THREAD_CPUTIME_ID)

static long move_heap_top(char *top) {
  if (top < heap || top > heap + ARENA_BYTES) return (long)process.heap_top;
  if (top < process.heap_top) clear((char *)whole_pages((long)top), (char *)whole_pages((long)process.heap_top));
  return (long)(process.heap_top = top);
}

static long map(unsigned long bytes, int protection, int flags, int descriptor, long offset) {
  if (flags & MAP_FIXED || protection & PROT_EXEC) give_up("it maps memory in an unusual way");
  /* The sandbox has its own answer to this. */
  if (flags & MAP_ANONYMOUS && flags & MAP_SHARED) give_up("it asks for shared memory");
  if (!(flags & MAP_ANONYMOUS)) checkpoint();
  char *start = process.mapped_top;
  if (bytes == 0) return -EINVAL;
  if (bytes > (unsigned long)(mapped + ARENA_BYTES - start)) return -ENOMEM;
  process.mapped_top += whole_pages(bytes);
  if (!(flags & MAP_ANONYMOUS)) map_input(descriptor, start, whole_pages(bytes), offset);
  return (long)start;
}

/* Only the latest mapping's addresses are used again. */
static long unmap(char *start, long bytes) {
  if (start < mapped || start + whole_pages(bytes) != process.mapped_top) return 0;
  clear(start, process.mapped_top);
  process.mapped_top = start;
  return 0;
}

/* The kernel cannot write to a protected block, so this opens those of an answer first. */
static long pass_on(long number, const long *given, long answer, long bytes) {
  if (answer) memset((void *)answer, 0, bytes);
  return kernel(number, given[0], given[1], given[2], given[3], given[4], given[5]);
}

static long read_clock(long number, const long *given) {
  checkpoint();
  if (number == SYS_time) return pass_on(number, given, given[0], sizeof(time_t));
  if (number == SYS_gettimeofday) return pass_on(number, (long[6]){given[0]}, given[0], sizeof(struct timeval));
  if (!CPU_CLOCK((int)given[0])) return pass_on(number, given, given[1], sizeof(struct timespec));
  long used_ns = now_ns() - run.started_ns;
  *(struct timespec *)given[1] = (struct timespec){used_ns / 1000000000, used_ns % 1000000000};
  return 0;
}

static long answer(long number, const long *given) {
  if (settings.is_early) checkpoint();
  switch (number) {
    case SYS_exit: case SYS_exit_group: end_run(given[0] & 255, 0);
    case SYS_tgkill:
      if (given[2] != SIGABRT) give_up("it sends a signal");
      end_run(-SIGABRT, 0);
    case SYS_brk: return move_heap_top((char *)given[0]);
    case SYS_mmap: return map(given[1], given[2], given[3], given[4], given[5]);
    case SYS_munmap: return unmap((char *)given[0], given[1]);
    /* The C library then copies instead. */
    case SYS_mremap: return -ENOMEM;
    case SYS_madvise:
      if (given[2] == MADV_DONTNEED) give_up("it discards pages of memory");
      return 0;
    case SYS_clock_gettime: case SYS_gettimeofday: case SYS_time: return read_clock(number, given);
    /* The C library's first draw is a key for malloc, which has no bearing on the output. */
    case SYS_getrandom:
      if (process.has_drawn_key++ || given[1] != 8 || !given[2]) checkpoint();
      return pass_on(number, given, given[0], given[1]);
    /* Some programs take it for a seed. */
    case SYS_getpid: return checkpoint(), KERNEL(getpid, 0) + run.number % 1000000;
    case SYS_prlimit64:
      if (given[2] && given[1] != RLIMIT_STACK) give_up("it changes its limits");
      return given[3] ? pass_on(number, (long[6]){0, given[1], 0, given[3]}, given[3], sizeof(struct rlimit)) : 0;
    case SYS_uname: return pass_on(number, given, given[0], 6 * 65);
    case SYS_sysinfo: return pass_on(number, given, given[0], 112);
    case SYS_arch_prctl: case SYS_gettid: case SYS_getuid: case SYS_geteuid: case SYS_getgid: case SYS_getegid:
      return pass_on(number, given, 0, 0);
    case SYS_set_tid_address: return KERNEL(gettid, 0);
    case SYS_futex:
      if ((given[1] & 127) != 1) give_up("it waits for a lock");
      return 0;
    case SYS_mprotect: case SYS_set_robust_list: case SYS_rt_sigprocmask: return 0;
    case SYS_rseq: case SYS_readlink: case SYS_readlinkat: return -ENOSYS;
    case SYS_rt_sigaction:
      /* The C library sets its own handlers, from 32 on, before it starts a thread. */
      if (given[0] < 32) give_up("it handles signals");
      return 0;
    case SYS_clone: case SYS_clone3: case SYS_fork: case SYS_vfork: give_up("it starts a thread or a process");
    default: return answer_file_call(number, given);
  }
}

static void on_signal(int signal, siginfo_t *info, void *context) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  if (signal == SIGSEGV && allow_access(info->si_addr)) return;
  if (signal != SIGSYS) end_run(-signal, 0);
  long given[6] = {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX], registers[REG_R10], registers[REG_R8], registers[REG_R9]};
  registers[REG_RAX] = answer(info->si_syscall, given);
}

__attribute__((visibility("hidden"))) void return_from_signal(void);
__asm__(".text\nreturn_from_signal: mov $15, %eax; syscall");

/* The program's code lies in the first 4 GiB of addresses, and the host's does not. */
static void filter_calls(void) {
  enum { LOAD = 0x20, IF_EQUAL = 0x15, GIVE = 0x06, HIGH_HALF_OF_ADDRESS = 12, SET_SECCOMP = 22, NO_NEW_PRIVILEGES = 38 };
  struct { uint16_t code; uint8_t yes, no; uint32_t value; } steps[] = {
      {LOAD, 0, 0, HIGH_HALF_OF_ADDRESS}, {IF_EQUAL, 0, 1, 0}, {GIVE, 0, 0, 0x30000}, {GIVE, 0, 0, 0x7fff0000}};
  struct { unsigned short length; void *steps; } filter = {4, steps};
  KERNEL(prctl, NO_NEW_PRIVILEGES, 1);
  if (!((long)on_signal >> 32) || KERNEL(prctl, SET_SECCOMP, 2, &filter)) give_up("this kernel cannot hand over its system calls");
}

static void catch_calls(void) {
  enum { HAS_RESTORER = 0x04000000 };
  /* A run ends by jumping out of the handler, so no signal may be blocked in it. */
  struct { void *handler; long flags; void *restorer; long mask; } action = {
      on_signal, SA_SIGINFO | SA_ONSTACK | SA_NODEFER | HAS_RESTORER, return_from_signal, 0};
  stack_t stack = {signal_stack, 0, sizeof signal_stack};
  KERNEL(sigaltstack, &stack, 0);
  int signals[] = {SIGSYS, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
  for (int at = 0; at < 6; at++) KERNEL(rt_sigaction, signals[at], &action, 0, 8);
  filter_calls();
}
