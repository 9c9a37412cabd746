/* Answers the program's system calls, as the kernel and the sandbox would. */
#include "host.h"

#define SECOND_NS 1000000000L

/* Lets the kernel answer. It cannot write to a page that is not open, so the place for its answer is written first. */
static long pass_on(long number, const long *given, long answer, long bytes) {
  if (answer) memset((void *)answer, 0, bytes);
  return kernel(number, given[0], given[1], given[2], given[3], given[4], given[5]);
}

static long read_clock(long number, const long *given) {
  checkpoint();
  if (number == SYS_time) return pass_on(number, given, given[0], sizeof(time_t));
  if (number == SYS_gettimeofday) return pass_on(number, (long[6]){given[0]}, given[0], sizeof(struct timeval));
  int clock = given[0];
  if (clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID)
    return pass_on(number, given, given[1], sizeof(struct timespec));
  long used_ns = now_ns() - run.started_ns;
  *(struct timespec *)given[1] = (struct timespec){used_ns / SECOND_NS, used_ns % SECOND_NS};
  return 0;
}

static long draw_random_bytes(const long *given) {
  /* The C library's first draw is a key for malloc, which has no bearing on the output. */
  int is_key = !process.has_drawn_key && given[1] == 8 && given[2];
  process.has_drawn_key = 1;
  if (!is_key) checkpoint();
  return pass_on(SYS_getrandom, given, given[0], given[1]);
}

static long exchange_limit(int resource, const struct rlimit *wanted, struct rlimit *old) {
  if (resource != RLIMIT_STACK) give_up("it uses its limits");
  struct rlimit before = process.stack_limit;
  long status = wanted ? limit_stack(*wanted) : 0;
  if (old && !status) *old = before;
  return status;
}

/*
 * For a program that reads the processor, the checkpoint must come before any of its own code. The last call of glibc's
 * start-up is known, and its first is brk. With another library, the very first call will have to do.
 */
static int ends_start_up(long number, const long *given) {
  if (!layout.relocated || (process.heap_top == layout.heap && number != SYS_brk)) return 1;
  return number == SYS_mprotect && (char *)given[0] == layout.relocated;
}

long answer_call(long number, const long *given) {
  if (settings.reads_processor && ends_start_up(number, given)) checkpoint();
  switch (number) {
    case SYS_exit:
    case SYS_exit_group: end_run(given[0] & 255, 0);
    case SYS_tgkill:
      if (given[2] != SIGABRT) give_up("it sends a signal");
      end_run(-SIGABRT, 0);

    case SYS_brk: return move_heap_top((char *)given[0]);
    case SYS_mmap: return map(given[1], given[2], given[3], given[4], given[5]);
    case SYS_munmap: return unmap((char *)given[0], given[1]);
    case SYS_mprotect: return change_protection((char *)given[0], given[1], given[2]);
    /* The C library then copies instead. */
    case SYS_mremap: return -ENOMEM;
    /* Huge pages would make a real process larger than the host can tell. */
    case SYS_madvise:
      if (given[2] > MADV_WILLNEED) give_up("it manages its own pages of memory");
      return 0;
    case SYS_prlimit64: return exchange_limit(given[1], (struct rlimit *)given[2], (struct rlimit *)given[3]);

    case SYS_clock_gettime:
    case SYS_gettimeofday:
    case SYS_time: return read_clock(number, given);
    case SYS_getrandom: return draw_random_bytes(given);
    /* Some programs take it for a seed. */
    case SYS_getpid:
      checkpoint();
      return KERNEL(getpid) + run.number % 1000000;

    case SYS_uname: return pass_on(number, given, given[0], 6 * 65);
    case SYS_sysinfo: return pass_on(number, given, given[0], 112);
    case SYS_arch_prctl:
    case SYS_gettid:
    case SYS_getuid:
    case SYS_geteuid:
    case SYS_getgid:
    case SYS_getegid: return pass_on(number, given, 0, 0);

    /* The C library prepares for threads, and does without what is not there. */
    case SYS_set_tid_address: return KERNEL(gettid);
    case SYS_set_robust_list:
    case SYS_rt_sigprocmask: return 0;
    case SYS_rseq:
    case SYS_readlink:
    case SYS_readlinkat: return -ENOSYS;
    /* Operation 1 wakes other threads, of which there are none. */
    case SYS_futex:
      if ((given[1] & 127) != 1) give_up("it waits for a lock");
      return 0;
    /* The signals from 32 on are the C library's own. */
    case SYS_rt_sigaction:
      if (given[0] < 32) give_up("it handles signals, or calls system()");
      return 0;

    case SYS_clone:
    case SYS_clone3:
    case SYS_fork:
    case SYS_vfork: give_up("it starts a thread or a process");
    case SYS_times:
    case SYS_getrusage: give_up("it asks how much time or memory it has used");
    case SYS_nanosleep:
    case SYS_clock_nanosleep: give_up("it sleeps");
    default: return answer_file_call(number, given);
  }
}
