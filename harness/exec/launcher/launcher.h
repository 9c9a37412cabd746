/*
 * The launcher stays alive for a whole command and serves one request at a time.
 *
 * A request arrives on stdin as NUL-terminated "key=value" words, closed by "go". It describes one program, or two
 * (parted by "and") whose stdin and stdout face each other. One program may have several turns, each led by "each"
 * and adding words of its own; they stop after one that fails, is slow, or touches the working folder. Any word sent
 * during a run cancels it. The reply is one line on stdout, a JSON array with an entry for each turn taken. When stdin
 * closes, the harness is gone: the launcher kills what it started and exits. If it has to give up, its exit status
 * is the error's number.
 *
 * It measures and obeys. What the figures mean, and what a program may do, is decided in TypeScript.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define KEPT_BYTES 16384

/* A NULL-terminated list. */
struct words {
  char **at;
  int count;
};

/* The start and the end of a stream of any length. */
struct capture {
  long long total;
  unsigned char head[KEPT_BYTES], tail[KEPT_BYTES];
};

struct usage {
  long long cpu_us, memory_kb, threads, processes;
  /* One of its threads is on a core, or is waiting for a core or the disk. */
  int active;
  pid_t live_thread;
};

struct run {
  /* Asked for. */
  struct words args, env, rejects;
  const char *cwd, *in, *out;
  long long cpu_ms, wall_ms, patience_ms, memory_kb, stack_kb, output_bytes, channel, trace;
  /* The confinement, if there is a filter. Each of `allow` is a mask of Landlock rights, a space and a path. */
  struct words allow;
  const char *filter;
  long long handled, scopes, threads, scratch_bytes;
  /* Observed. */
  pid_t pid;
  int errors, status, ended, strikes, disk_full, trace_begun;
  const char *stop;
  long long started_us, wall_us, cpu_us, peak_kb, written;
  /* The time that it was kept waiting, and how things stood when that was last added to. */
  long long waited_us, checked_us, checked_cpu_us;
  int was_asleep;
};

/* One direction of a dialogue. */
struct relay {
  int from, to, start, end;
  long long closed_us;
  char buffer[65536];
};

/* request.c */
void append(struct words *words, char *word);
char **describe(struct run *run, char **word);
void forget(struct run *run);

/* measure.c */
long long now_us(void);
void measure(pid_t pid, int descend, struct usage *usage);
void for_each_child(pid_t pid, void (*visit)(pid_t, void *), void *context);

/* limits.c */
const char *broken_limit(struct run *run, const struct usage *seen, int active);
int disk_is_full(int file);

/* trace.c */
void resume_traced(struct run *run, pid_t thread, int status, struct capture *failed_calls);

/* streams.c */
void keep(struct capture *capture, const void *bytes, long count);
int drain(int from, struct capture *capture);
void print_capture(const char *key, const struct capture *capture);
void pump(struct relay *relay, struct run *sender, char mark, struct capture *transcript);

/* confine.c */
void confine(struct run *run);
int probe_confinement(void);
int scratch_is_full(struct run *run, pid_t thread);

/* start.c */
char *start(struct run *run, int in, int out);
_Noreturn void fail_to_start(const char *step);
void make_pipe(int ends[2]);
