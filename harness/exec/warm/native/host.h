/*
 * The warm host runs one statically linked x86-64 program on many inputs, in one process.
 *
 * It loads the very binary that is judged, and has the kernel hand each of its system calls to a signal handler, which
 * answers from memory. At the first call whose answer could differ between runs, it takes a checkpoint: the registers,
 * and every piece of memory as it is about to be changed. Each later run starts from there. A call that it does not know
 * gives the program up.
 *
 * It uses no C library, as the thread's own storage belongs to the program. ../wire.ts describes its messages.
 */
#define _GNU_SOURCE
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <ucontext.h>

#define PAGE 4096L
#define MOST_FILES 16
#define MOST_ARGS 8
#define LONGEST_ARG 256
#define KEPT_ERROR_BYTES 512
#define KERNEL(...) KERNEL_(__VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define KERNEL_(name, a, b, c, d, e, f, ...) kernel(SYS_##name, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

enum { TOO_MUCH_OUTPUT = 1, BLOATED = 2, GIVEN_UP = 4 };
enum file_kind { CLOSED, INPUT, OUTPUT, ERRORS, RANDOM };

/* What the kernel would know of the program. It is part of the checkpoint. */
static struct process {
  char *heap_top, *mapped_top;
  /* Descriptors that were duplicated share an entry of `offsets`. */
  struct { enum file_kind kind; int opened; } files[MOST_FILES];
  long offsets[MOST_FILES], opened, output_bytes, error_bytes, writes, has_drawn_key;
  char errors[KEPT_ERROR_BYTES];
} process;

static struct {
  const char *program, *input_file;
  long output_bytes, warn_bytes, is_early;
} settings;

static struct {
  const char *input;
  long input_bytes, number, started_ns;
  char *output;
} run;

/* system.c */
static long kernel(long number, long a, long b, long c, long d, long e, long f);
void *memcpy(void *to, const void *from, size_t count);
void *memset(void *to, int byte, size_t count);
static long length_of(const char *text);
static int is_same(const char *a, const char *b);
static long least(long a, long b);
static long whole_pages(long bytes);
static char *reserve(long bytes, int protection);
static long now_ns(void);

/* memory.c */
static void track(char *start, long bytes, int idle_protection, char **top);
static int allow_access(char *address);
static void clear(char *start, char *end);
static void keep_memory(void);
static void restore_memory(void);
static long used_bytes(void);

/* load.c */
static char *heap, *mapped, arguments[MOST_ARGS][LONGEST_ARG];
#define ARENA_BYTES (16L << 30)
static _Noreturn void load_and_start(char **environment, int argument_count);

/* files.c */
static long answer_file_call(long number, const long *given);
static long map_input(int descriptor, char *to, long bytes, long offset);

/* calls.c */
static void catch_calls(void);

/* main.c */
static void checkpoint(void);
static _Noreturn void end_run(int status, int flags);
static _Noreturn void give_up(const char *reason);
static char signal_stack[1 << 18];
