/*
 * The warm host runs one statically linked x86-64 program on many inputs, in one process.
 *
 * It loads the very binary that is judged (load.c), and has the kernel hand each of its system calls to a signal
 * handler (traps.c), which answers from memory (calls.c, files.c, mappings.c). Just before the program first learns
 * anything that could differ between runs, the host takes a checkpoint (run.c): the registers, and from then on every
 * page as it is about to be changed (memory.c). Each later run starts from there. A program that does something that
 * the host does not know is given up, and runs in real processes instead.
 *
 * It uses no C library, as the thread's own storage belongs to the program. The build joins these files into one, so
 * all is static. ../wire.ts describes the messages.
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
#define READ_WRITE (PROT_READ | PROT_WRITE)
#define MOST_FILES 16
#define MOST_ARGUMENTS 16
#define LONGEST_ARGUMENT (PAGE / MOST_ARGUMENTS)
#define KEPT_ERROR_BYTES 512
#define SIGNAL_STACK_BYTES 262144
/* The addresses set aside for the heap, and as many again for mappings. */
#define ARENA_BYTES (64L << 30)
#define LARGEST_STACK (4L << 30)
#define COUNT_OF(array) ((long)(sizeof(array) / sizeof *(array)))

/* A real system call, by its name and up to six arguments. It gives a negative error number on failure. */
#define KERNEL(...) KERNEL_(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define KERNEL_(name, a, b, c, d, e, f, ...) \
  kernel(SYS_##name, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

/* The flags of a result. */
enum { TOO_MUCH_OUTPUT = 1, NEAR_MEMORY_LIMIT = 2, GIVEN_UP = 4 };
/* The access to a page is UNMAPPED, or MAPPED together with its PROT_ bits. */
enum { UNMAPPED = 0, MAPPED = 8 };
/* What is written to a LOG, such as /dev/null or error.txt, is only counted. */
enum file_kind { CLOSED, INPUT, OUTPUT, ERRORS, RANDOM, LOG };

/* What the kernel would know of the program. It is part of the checkpoint. */
static struct process {
  char *heap_top, *mapped_top;
  struct rlimit stack_limit;
  /* `opened` picks an entry of `offsets`, which a descriptor shares with its duplicates. */
  struct {
    enum file_kind kind;
    int opened;
  } files[MOST_FILES];
  long offsets[MOST_FILES], opened;
  long output_bytes, error_bytes, writes, has_drawn_key, has_made_file, log_bytes;
  /* The end of stderr. */
  char errors[KEPT_ERROR_BYTES];
} process;

static struct {
  const char *program, *input_file;
  long output_bytes, warn_bytes, stack_bytes;
  /* The program may take a seed from the processor, which no system call would show. */
  long reads_processor;
  char **environment;
} settings;

static struct {
  const char *input;
  long input_bytes, number, started_ns;
  char *output;
  int status, flags;
} run;

/* system.c */
static long kernel(long number, long a, long b, long c, long d, long e, long f);
void *memcpy(void *to, const void *from, size_t count);
void *memset(void *to, int byte, size_t count);
static char *append(char *to, const void *from, long bytes);
static long length_of(const char *text);
static int is_same(const char *a, const char *b);
static long least(long a, long b);
static long whole_pages(long bytes);
static char *reserve(long bytes, int protection);
static int is_grantable(long bytes);
static long now_ns(void);

/* memory.c */
static void track(char *start, long bytes);
static int access_at(char *address);
static void set_access(char *start, char *end, int access);
static void grant(char *start, char *end);
static int allow_writing(char *address);
static void keep_memory(void);
static void restore_memory(void);
static long used_bytes(void);

/* load.c */
static struct {
  char *heap, *mapped, *stack_top;
  /* The part that the C library makes read-only as the last step of its start-up. */
  char *relocated;
  long code_bytes;
} layout;
static _Noreturn void load_and_start(int argument_count);

/* mappings.c */
static long move_heap_top(char *top);
static long map(unsigned long bytes, int protection, int flags, int descriptor, long offset);
static long unmap(char *start, long bytes);
static long change_protection(char *start, long bytes, int protection);
static long limit_stack(struct rlimit limit);

/* files.c */
static long read_input_at(int descriptor, char *to, long bytes, long offset);
static long answer_file_call(long number, const long *given);

/* calls.c */
__attribute__((used, visibility("hidden"))) long answer_call(long number, const long *given);

/* traps.c */
__attribute__((used, visibility("hidden"), aligned(16))) char signal_stack[SIGNAL_STACK_BYTES];
static void catch_calls(void);

/* shortcuts.c */
static void take_shortcut(long number, greg_t *resume_at);

/* run.c */
static char (*arguments)[LONGEST_ARGUMENT];
static int has_checkpoint;
static void run_program(const char *words, const char *end);
static void checkpoint(void);
static _Noreturn void end_run(int status, int flags);
static _Noreturn void give_up(const char *reason);
