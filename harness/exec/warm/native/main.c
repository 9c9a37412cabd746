/* Reads requests and writes replies. */
#include "host.h"

#define CHANNEL 6
#define LARGEST_REQUEST (1L << 32)
/* A reply is sent once it is this long. */
#define LONG_REPLY (8L << 20)
#define IDLE -1

struct batch { uint32_t count, first, budget_ms; };
struct given { uint32_t argument_bytes, input_bytes; };
struct result { int32_t status, flags, micros, writes, output_bytes, error_bytes; };

/* `call` is SYS_read or SYS_write. The host ends when the harness closes the channel. */
static void transfer(long call, char *bytes, long count) {
  while (count > 0) {
    long done = kernel(call, CHANNEL, (long)bytes, count, 0, 0, 0);
    if (done <= 0) KERNEL(exit_group, 0);
    bytes += done;
    count -= done;
  }
}

/* The harness watches this number to notice a hang, and to learn which run the host died in. */
static void mark_progress(int32_t number) { KERNEL(pwrite64, 1, &number, sizeof number, 0); }

static char *append_result(char *reply, long ended_ns) {
  int has_failed = run.status || run.flags;
  struct result result = {
      .status = run.status,
      .flags = run.flags,
      .micros = least((ended_ns - run.started_ns) / 1000, INT32_MAX),
      .writes = least(process.writes, INT32_MAX),
      .output_bytes = has_failed ? 0 : process.output_bytes,
      .error_bytes = has_failed ? process.error_bytes : 0,
  };
  reply = append(reply, &result, sizeof result);
  reply = append(reply, run.output, result.output_bytes);
  return append(reply, process.errors, result.error_bytes);
}

/* Returns the length of the reply. */
static long serve(const char *request, char *reply) {
  struct batch batch;
  memcpy(&batch, request, sizeof batch);
  request += sizeof batch;
  char *end = reply;
  long deadline_ns = now_ns() + batch.budget_ms * 1000000L;
  for (run.number = batch.first; run.number < batch.first + batch.count; run.number++) {
    struct given given;
    memcpy(&given, request, sizeof given);
    const char *words = request + sizeof given;
    run.input = words + given.argument_bytes;
    run.input_bytes = given.input_bytes;
    request = run.input + run.input_bytes;

    mark_progress(run.number);
    run_program(words, run.input);
    long ended_ns = now_ns();
    if (layout.code_bytes + used_bytes() > settings.warn_bytes) run.flags |= NEAR_MEMORY_LIMIT;
    end = append_result(end, ended_ns);
    if (run.flags || ended_ns > deadline_ns || end - reply > LONG_REPLY) break;
  }
  mark_progress(IDLE);
  return end - reply;
}

static long number_in(const char *digits) {
  long number = 0;
  while (*digits) number = 10 * number + *digits++ - '0';
  return number;
}

/* `stack` holds argc, argv and the environment. The arguments are in the order of ../hosted-process.ts. */
static void read_settings(long *stack) {
  char **words = (char **)stack + 2;
  settings.program = words[0];
  settings.input_file = words[1];
  settings.output_bytes = number_in(words[2]);
  settings.warn_bytes = number_in(words[3]);
  settings.stack_bytes = number_in(words[4]);
  settings.reads_processor = number_in(words[5]);
  settings.environment = words + stack[0];
}

__attribute__((used, visibility("hidden"))) _Noreturn void start_host(long *stack) {
  read_settings(stack);
  arguments = (void *)reserve(PAGE, READ_WRITE);
  run.output = reserve(settings.output_bytes + PAGE, READ_WRITE);
  char *request = reserve(LARGEST_REQUEST, READ_WRITE);
  char *reply = reserve(LONG_REPLY + settings.output_bytes + PAGE, READ_WRITE);
  for (;;) {
    uint32_t length = 0;
    transfer(SYS_read, (char *)&length, sizeof length);
    transfer(SYS_read, request, length);
    length = serve(request, reply + sizeof length);
    memcpy(reply, &length, sizeof length);
    transfer(SYS_write, reply, sizeof length + length);
  }
}

__asm__(".text\n.globl _start\n_start: mov %rsp, %rdi; call start_host");
