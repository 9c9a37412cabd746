/* Catches the program's system calls, faults and crashes, which all arrive as signals. */
#include "host.h"

static void on_system_call(long number, greg_t *registers) {
  long given[6] = {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                   registers[REG_R10], registers[REG_R8],  registers[REG_R9]};
  /* There are no shortcuts until the checkpoint is taken, as only a signal saves every register. */
  int had_checkpoint = has_checkpoint;
  if (had_checkpoint) take_shortcut(number, &registers[REG_RIP]);
  registers[REG_RAX] = answer_call(number, given);
  /* Every run resumes here from the call that took it, whose place may have been rewritten since. */
  if (has_checkpoint && !had_checkpoint) take_shortcut(number, &registers[REG_RIP]);
}

/* On returning from this, the program tries the same instruction again. */
static void on_fault(char *address) {
  if (!has_checkpoint && (unsigned long)(address - (char *)arguments) < PAGE) checkpoint();
  else if (!allow_writing(address)) end_run(-SIGSEGV, 0);
}

static void on_signal(int signal, siginfo_t *info, void *context) {
  enum { X86_64 = 0xc000003e };
  if (signal == SIGSEGV) on_fault(info->si_addr);
  else if (signal != SIGSYS) end_run(-signal, 0);
  else if (info->si_arch != X86_64) give_up("it makes an unusual system call");
  else on_system_call(info->si_syscall, ((ucontext_t *)context)->uc_mcontext.gregs);
}

/* 15 is rt_sigreturn. */
__attribute__((visibility("hidden"))) void return_from_signal(void);
__asm__(".text\nreturn_from_signal: mov $15, %eax; syscall");

/* A seccomp filter tells whose call it is: the program's code is in the first 4 GiB, and the host's is not. */
static void filter_calls(void) {
  enum { LOAD = 0x20, IF_EQUAL = 0x15, GIVE = 0x06, HIGH_HALF_OF_ADDRESS = 12, TRAP = 0x30000, ALLOW = 0x7fff0000 };
  enum { SET_SECCOMP = 22, BY_FILTER = 2, NO_NEW_PRIVILEGES = 38 };
  struct { uint16_t code; uint8_t skip_if_so, skip_if_not; uint32_t value; } steps[] = {
      {LOAD, 0, 0, HIGH_HALF_OF_ADDRESS},
      {IF_EQUAL, 0, 1, 0},
      {GIVE, 0, 0, TRAP},
      {GIVE, 0, 0, ALLOW},
  };
  struct { unsigned short length; void *steps; } filter = {COUNT_OF(steps), steps};
  KERNEL(prctl, NO_NEW_PRIVILEGES, 1);
  if (!((long)on_signal >> 32) || KERNEL(prctl, SET_SECCOMP, BY_FILTER, &filter))
    give_up("this kernel cannot hand over its system calls");
}

static void catch_calls(void) {
  enum { HAS_RESTORER = 0x04000000 };
  /* A run ends by jumping out of the handler, so no signal may be blocked in it. */
  struct { void *handler; long flags; void *restorer; long mask; } action = {
      on_signal, SA_SIGINFO | SA_ONSTACK | SA_NODEFER | HAS_RESTORER, return_from_signal, 0};
  stack_t stack = {signal_stack, 0, SIGNAL_STACK_BYTES};
  KERNEL(sigaltstack, &stack, 0);
  int signals[] = {SIGSYS, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
  for (int at = 0; at < COUNT_OF(signals); at++) KERNEL(rt_sigaction, signals[at], &action, 0, sizeof action.mask);
  filter_calls();
}
