/* The first argument picks a habit. Each reads a count and that many numbers, unless it says otherwise. */
#define _GNU_SOURCE
#include <assert.h>
#include <fcntl.h>
#include <fenv.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define HABIT(name) if (!strcmp(argv[1], name))
#define MIB (1L << 20)

static volatile int huge[100000000], counter = 7;
static __thread int per_thread;
static char text[1 << 16];
static const char *const relocated[] = {"a", "b"};

static long sum(void) {
  long count = 0, total = 0, number;
  if (scanf("%ld", &count) != 1) return -1;
  while (count-- && scanf("%ld", &number) == 1) total += number;
  return total;
}

static long descend(long depth) {
  volatile char frame[100];
  frame[0] = 1;
  return depth ? descend(depth - 1) + frame[0] : 0;
}

static __attribute__((noinline)) int use_large_frame(long bytes) {
  volatile char frame[bytes];
  return frame[0] = 1;
}

/* Prints what the memory held, which should be nothing of an earlier run's. */
static void soil(volatile char *memory, long bytes) {
  long found = 0;
  for (long at = 0; at < bytes; at += 1000) found += memory[at]++;
  printf("%ld\n", found);
}

static void say_goodbye(void) { puts("goodbye"); }

int main(int argc, char **argv) {
  struct stat file;
  HABIT("scanf") printf("%ld\n", sum());
  HABIT("getchar") for (int c; (c = getchar_unlocked()) != EOF;) putchar_unlocked(c);
  HABIT("fread") fwrite(text, 1, fread(text, 1, sizeof text, stdin), stdout);
  HABIT("read") for (long count; (count = read(0, text, 1000)) > 0;) counter = write(1, text, count);
  HABIT("mmap") {
    fstat(0, &file);
    char *input = mmap(0, file.st_size, PROT_READ, MAP_SHARED, 0, 0);
    puts(input == MAP_FAILED ? "failed" : input);
  }
  HABIT("rewind") {
    printf("%ld\n", sum());
    rewind(stdin);
    printf("%ld\n", sum());
  }
  HABIT("dev-stdin") printf("%ld\n", freopen("/dev/stdin", "r", stdin) ? sum() : -2);
  HABIT("missing-file") printf("%ld\n", fopen("input.txt", "r") ? -2 : sum());
  HABIT("freopen") printf("%ld\n", freopen("input.txt", "r", stdin) ? -2 : sum());
  HABIT("unbuffered") setbuf(stdout, NULL), printf("%ld", sum()), counter = write(1, "!\n", 2);
  HABIT("two-routes") printf("%5000ld", sum()), counter = write(1, "!\n", 2);
  HABIT("closes") printf("%ld\n", sum()), fclose(stdin), fclose(stdout), puts("lost");
  HABIT("stderr") fprintf(stderr, "%9000ld\n", sum()), puts("done");
  HABIT("exit") atexit(say_goodbye), exit(sum() & 1);
  HABIT("_exit") puts("flushed"), fflush(stdout), puts("lost"), _exit(0);
  HABIT("recursion") printf("%ld\n", descend(100000 + sum() % 2));
  HABIT("raised-stack") {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    printf("%lu\n", limit.rlim_cur);
    limit.rlim_cur = 512 * MIB;
    if (!setrlimit(RLIMIT_STACK, &limit)) use_large_frame(200 * MIB);
  }
  HABIT("clock") printf("%d\n", clock() < 4 * CLOCKS_PER_SEC && time(0) > 1000000000);

  HABIT("globals") printf("%d %d %d %d\n", counter++, per_thread++, huge[99999999]++, huge[labs(sum()) * 9999]++);
  HABIT("libc-state") printf("%d %d %d\n", rand(), !getenv("SET"), fegetround()), putenv("SET=1"), fesetround(FE_UPWARD);
  HABIT("heap") for (int at = 0; at < 40; at++) soil(calloc(50000, 1), 50000);
  HABIT("mappings") for (long bytes = MIB; bytes < 4 * MIB; bytes += MIB) {
    char *memory = calloc(bytes, 1);
    soil(memory, bytes);
    free(realloc(memory, bytes + MIB));
  }
  HABIT("refused-memory") printf("%d\n", !(*(void *volatile *)text = malloc(1L << 46)));

  HABIT("null") *(volatile int *)(long)(argc - 2) = 1;
  HABIT("divide") printf("%d\n", counter / (argc - 2));
  HABIT("assert") assert(argc == 0);
  HABIT("trap") __builtin_trap();
  HABIT("constant") *(const char *volatile *)(relocated + argc - 2) = "c";
  HABIT("past-heap") ((volatile char *)sbrk(0))[4096] = 1;
  HABIT("freed") {
    volatile char *memory = malloc(MIB);
    memory[5000] = 1;
    free((char *)memory);
    counter = memory[5000];
  }
  HABIT("past-input") counter = ((volatile char *)mmap(0, MIB, PROT_READ, MAP_PRIVATE, 0, 0))[MIB / 2];
  HABIT("writes-input") *(volatile char *)mmap(0, 4096, PROT_READ, MAP_PRIVATE, 0, 0) = 1;
  HABIT("large-frame") use_large_frame(100 * MIB);

  HABIT("hang") while (counter) {}
  HABIT("flood") while (counter) fwrite(text, 1, sizeof text, stdout);
  HABIT("memory") for (long at = 0; at < 20000000; at += 1000) huge[at] = 1;

  HABIT("error-file") freopen("error.txt", "w", stderr), fprintf(stderr, "noted\n"), printf("%ld\n", sum());
  HABIT("null-device") freopen("/dev/null", "w", stderr), fprintf(stderr, "lost\n"), printf("%ld\n", sum());
  HABIT("writes-file") printf("%d\n", !fopen("notes.txt", "w+"));
  HABIT("reads-back") fclose(fopen("notes.txt", "w")), printf("%d\n", !fopen("notes.txt", "r"));
  HABIT("signal") signal(SIGINT, SIG_IGN);
  HABIT("fork") printf("%d\n", fork());
  HABIT("sleep") usleep(1);
  HABIT("reads-path") printf("%d\n", scanf("%s", text) && fopen(text, "r"));
  HABIT("writes-path") printf("%d\n", scanf("%s", text) && fopen(text, "w"));
}
