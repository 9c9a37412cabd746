/* Starts and ends a run, and takes the checkpoint that later runs start from. */
#include "host.h"

static struct {
  int argument_count;
  struct process process;
  long elapsed_ns, stack_bytes;
  /* The checkpoint is taken in the signal handler, so the program's registers are on the handler's stack. */
  char stack[SIGNAL_STACK_BYTES];
  void *jump[5];
} saved;

static void *after_run[5];

/* The compiler's own jumps must be made from another function than the one that set them. */
static __attribute__((noinline)) _Noreturn void jump(void **to) { __builtin_longjmp(to, 1); }

static __attribute__((noinline)) void save(void) {
  saved.stack_bytes = signal_stack + SIGNAL_STACK_BYTES - (char *)__builtin_frame_address(0);
  memcpy(saved.stack, __builtin_frame_address(0), saved.stack_bytes);
  saved.process = process;
  saved.elapsed_ns = now_ns() - run.started_ns;
  has_checkpoint = 1;
  KERNEL(mprotect, arguments, PAGE, READ_WRITE);
  keep_memory();
}

static __attribute__((noinline)) void take_checkpoint(void) {
  if (!__builtin_setjmp(saved.jump)) save();
}

/* Called before any answer that could differ between runs. Each later run returns from the first such call. */
static void checkpoint(void) {
  if (!has_checkpoint) take_checkpoint();
}

/* `status` is the exit status, or minus a signal. */
static _Noreturn void end_run(int status, int flags) {
  if (!(flags & GIVEN_UP)) checkpoint();
  run.status = status;
  run.flags = flags;
  jump(after_run);
}

static _Noreturn void give_up(const char *reason) {
  process.error_bytes = length_of(reason);
  memcpy(process.errors, reason, process.error_bytes);
  end_run(0, GIVEN_UP);
}

/* `words` each end with a NUL. They go to fixed places, as the checkpoint holds their addresses. */
static void set_arguments(const char *words, const char *end) {
  int count = 0;
  for (long length; words < end; words += length, count++) {
    length = length_of(words) + 1;
    if (count == MOST_ARGUMENTS || length > LONGEST_ARGUMENT) give_up("it has long arguments");
    memcpy(arguments[count], words, length);
  }
  if (has_checkpoint && count != saved.argument_count) give_up("the number of its arguments changes");
  saved.argument_count = count;
}

static _Noreturn void start_first_run(void) {
  process.files[0].kind = INPUT;
  process.files[1].kind = OUTPUT;
  process.files[2].kind = ERRORS;
  /* The program's first look at an argument is then a fault, which takes the checkpoint. */
  KERNEL(mprotect, arguments, PAGE, PROT_NONE);
  run.started_ns = now_ns();
  catch_calls();
  load_and_start(saved.argument_count);
}

static _Noreturn void resume_from_checkpoint(void) {
  restore_memory();
  process = saved.process;
  memcpy(signal_stack + SIGNAL_STACK_BYTES - saved.stack_bytes, saved.stack, saved.stack_bytes);
  run.started_ns = now_ns() - saved.elapsed_ns;
  jump(saved.jump);
}

/* Returns when the run has ended, with its result in `run` and `process`. */
static __attribute__((noinline)) void run_program(const char *words, const char *end) {
  if (__builtin_setjmp(after_run)) return;
  set_arguments(words, end);
  if (has_checkpoint) resume_from_checkpoint();
  start_first_run();
}
