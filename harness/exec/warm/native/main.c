/* Serves requests, and starts each run from the checkpoint. */
#include "host.h"

#define CHANNEL 6
#define LARGEST_REQUEST (1L << 32)
/* A reply is sent once it is this long. */
#define LONG_REPLY (8L << 20)
#define IDLE -1

struct result { int32_t status, flags, micros, writes, output_bytes, error_bytes; };

static struct {
  int is_taken, argument_count;
  struct process process;
  long elapsed_ns, stack_bytes;
  /* The program's registers are on the signal stack, where the kernel put them. */
  char stack[sizeof signal_stack];
  void *jump[5];
} saved;

static void *after_run[5];
static struct result result;
static char **environment;

/* The compiler's own jumps must be made from another function than the one that set them. */
static __attribute__((noinline)) _Noreturn void jump(void **to) { __builtin_longjmp(to, 1); }

static __attribute__((noinline)) void save(void) {
  saved.stack_bytes = signal_stack + sizeof signal_stack - (char *)__builtin_frame_address(0);
  memcpy(saved.stack, __builtin_frame_address(0), saved.stack_bytes);
  saved.process = process, saved.is_taken = 1, saved.elapsed_ns = now_ns() - run.started_ns;
  keep_memory();
}

static __attribute__((noinline)) void take_checkpoint(void) {
  if (!__builtin_setjmp(saved.jump)) save();
}

/* Called before any answer that could differ between runs. Each later run returns from the first such call. */
static void checkpoint(void) {
  if (!saved.is_taken) take_checkpoint();
}

static _Noreturn void end_run(int status, int flags) {
  if (!(flags & GIVEN_UP)) checkpoint();
  result.status = status, result.flags = flags;
  jump(after_run);
}

static _Noreturn void give_up(const char *reason) {
  memcpy(process.errors, reason, process.error_bytes = length_of(reason));
  end_run(0, GIVEN_UP);
}

static void set_arguments(const char *words, const char *end) {
  int count = 0;
  for (long length; words < end; words += length, count++) {
    length = length_of(words) + 1;
    if (count == MOST_ARGS || length > LONGEST_ARG) give_up("it has long arguments");
    memcpy(arguments[count], words, length);
  }
  if (saved.is_taken && count != saved.argument_count) give_up("the number of its arguments changes");
  saved.argument_count = count;
  settings.is_early |= count > 0;
}

static __attribute__((noinline)) void run_program(const char *words, const char *end) {
  if (__builtin_setjmp(after_run)) return;
  set_arguments(words, end);
  if (!saved.is_taken) {
    process.files[0].kind = INPUT, process.files[1].kind = OUTPUT, process.files[2].kind = ERRORS;
    run.started_ns = now_ns();
    catch_calls();
    load_and_start(environment, saved.argument_count);
  }
  restore_memory();
  process = saved.process;
  memcpy(signal_stack + sizeof signal_stack - saved.stack_bytes, saved.stack, saved.stack_bytes);
  run.started_ns = now_ns() - saved.elapsed_ns;
  jump(saved.jump);
}

static void transfer(long call, char *bytes, long count) {
  for (long done; count > 0; bytes += done, count -= done)
    if ((done = kernel(call, CHANNEL, (long)bytes, count, 0, 0, 0)) <= 0) KERNEL(exit_group, 0);
}

static void mark(int32_t number) { KERNEL(pwrite64, 1, &number, 4, 0); }

static char *append(char *to, const void *from, long bytes) { return (char *)memcpy(to, from, bytes) + bytes; }

static long serve(const char *request, char *reply) {
  struct { uint32_t count, first, budget_ms; } batch;
  struct { uint32_t argument_bytes, input_bytes; } given;
  memcpy(&batch, request, sizeof batch), request += sizeof batch;
  char *end = reply;
  long deadline_ns = now_ns() + batch.budget_ms * 1000000L;
  for (run.number = batch.first; run.number < batch.first + batch.count; run.number++) {
    memcpy(&given, request, sizeof given), request += sizeof given;
    run.input = request + given.argument_bytes, run.input_bytes = given.input_bytes;
    mark(run.number);
    run_program(request, run.input);
    request = run.input + run.input_bytes;
    long now = now_ns();
    if (used_bytes() > settings.warn_bytes) result.flags |= BLOATED;
    result.micros = least((now - run.started_ns) / 1000, INT32_MAX), result.writes = least(process.writes, INT32_MAX);
    result.output_bytes = result.status || result.flags ? 0 : process.output_bytes;
    result.error_bytes = result.status || result.flags ? process.error_bytes : 0;
    end = append(append(append(end, &result, sizeof result), run.output, result.output_bytes), process.errors, result.error_bytes);
    if (result.flags || now > deadline_ns || end - reply > LONG_REPLY) break;
  }
  mark(IDLE);
  return end - reply;
}

static long number_in(const char *digits) {
  long number = 0;
  while (*digits) number = 10 * number + *digits++ - '0';
  return number;
}

/* The arguments are the settings, in the order of ../hosted-process.ts. */
__attribute__((used, visibility("hidden"))) _Noreturn void start_host(long *stack) {
  char **words = (char **)stack + 2;
  settings.program = words[0], settings.input_file = words[1];
  settings.output_bytes = number_in(words[2]), settings.warn_bytes = number_in(words[3]), settings.is_early = number_in(words[4]);
  environment = words + stack[0];
  run.output = reserve(settings.output_bytes + PAGE, PROT_READ | PROT_WRITE);
  char *request = reserve(LARGEST_REQUEST, PROT_READ | PROT_WRITE);
  char *reply = reserve(LONG_REPLY + settings.output_bytes + PAGE, PROT_READ | PROT_WRITE);
  for (uint32_t length;;) {
    transfer(SYS_read, (char *)&length, 4);
    transfer(SYS_read, request, length);
    length = serve(request, reply + 4);
    memcpy(reply, &length, 4);
    transfer(SYS_write, reply, 4 + length);
  }
}

__asm__(".text\n.globl _start\n_start: mov %rsp, %rdi; call start_host");
