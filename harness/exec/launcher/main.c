/* Reads requests, watches runs and replies. launcher.h describes the protocol. */
#include "launcher.h"

#define TICK_US 5000
/* A warm process gives no verdict, so it can be watched less closely. */
#define WARM_TICK_US 50000
/* A search's worker has limits that nothing reaches, as its programs have launchers of their own. */
#define BOUNDLESS_KB (1LL << 30)
#define WORKER_TICK_US 1000000
#define LONGEST_TURN_US 20000

static struct run runs[2];
static struct relay relays[2];
static struct capture errors[2], transcript, failed_calls;
static int count, ended, signals, output;

static void kill_child(pid_t pid, void *unused) {
  (void)unused;
  kill(-pid, SIGKILL);
  kill(pid, SIGKILL);
}

static void stop(struct run *run, const char *reason) {
  if (run->ended || run->stop) return;
  run->stop = reason;
  kill_child(run->pid, NULL);
}

/* Collects one dead process. Returns its id, 0 if none has died, or -1 if there are none at all. */
static pid_t reap(int flags) {
  int status;
  struct rusage used;
  pid_t pid = wait4(-1, &status, flags | __WALL, &used);
  if (pid <= 0) return pid;
  if (WIFSTOPPED(status)) return resume_traced(&runs[0], pid, status, &failed_calls), pid;
  /* A traced thread's end is reported too, with the time of its whole process. */
  if (runs[0].trace && pid != runs[0].pid && pid != runs[1].pid) return pid;
  /* An orphan is charged to the first program. */
  struct run *run = &runs[count == 2 && pid == runs[1].pid];
  run->cpu_us += (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000LL + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
  if (used.ru_maxrss > run->peak_kb) run->peak_kb = used.ru_maxrss;
  if (pid != run->pid) return pid;
  run->status = status, run->ended = ++ended, run->wall_us = now_us() - run->started_us;
  for (int i = 0; i < run->rejects.count; i++)
    if (WIFEXITED(status) && WEXITSTATUS(status) == atoi(run->rejects.at[i])) stop(&runs[0], "rejected");
  return pid;
}

/* As a subreaper the launcher inherits every orphan, so killing its children until none is left kills all. */
static void kill_everything(void) {
  for (pid_t pid; (pid = reap(WNOHANG)) >= 0;) {
    if (pid > 0) continue;
    for_each_child(getpid(), kill_child, NULL);
    usleep(200);
  }
}

static void check_output(void) {
  struct stat file;
  if (output < 0 || fstat(output, &file)) return;
  runs[0].written = file.st_size;
  runs[0].disk_full |= disk_is_full(output);
}

static void check_limits(void) {
  /* A warm process has no wall limit to speak of, so its threads need not be looked at. */
  struct usage seen[2] = {{.active = runs[0].channel != 0}, {0}};
  /* A run with a bound on its threads can start no process, so there is nothing below it to look for. */
  for (int i = 0; i < count; i++)
    if (!runs[i].ended) measure(count == 1 && !runs[i].threads ? getpid() : runs[i].pid, !runs[i].threads, &seen[i]);
  check_output();
  for (int i = 0; i < count; i++) {
    const char *reason = runs[i].ended ? NULL : broken_limit(&runs[i], &seen[i], seen[0].active || seen[1].active);
    if (reason) stop(&runs[i], reason);
  }
}

static char inbox[65536];
static size_t inbox_start, inbox_end;

static void receive(void) {
  ssize_t length = read(0, inbox, sizeof inbox);
  if (length <= 0) kill_everything(), exit(0);
  inbox_start = 0, inbox_end = length;
}

static void watch(void) {
  int period = !runs[0].channel ? TICK_US : runs[0].memory_kb >= BOUNDLESS_KB ? WORKER_TICK_US : WARM_TICK_US;
  for (long long tick = now_us() + period;;) {
    int alive = 0, flowing = 0;
    struct pollfd fds[6] = {{0, POLLIN, 0}, {signals, POLLIN, 0}, {-1, 0, 0}, {-1, 0, 0}, {-1, 0, 0}, {-1, 0, 0}};
    for (int i = 0; i < count; i++) {
      struct relay *relay = &relays[i];
      alive += !runs[i].ended;
      fds[2 + i] = (struct pollfd){runs[i].errors, POLLIN, 0};
      if (count == 1) continue;
      int full = relay->start < relay->end;
      fds[4 + i] = (struct pollfd){full ? relay->to : relay->from, full ? POLLOUT : POLLIN, 0};
      flowing |= runs[i].ended && !full && relay->to >= 0;
    }
    if (!alive) return;
    long long wait = tick - now_us();
    poll(fds, 6, flowing || wait < 0 ? 0 : wait / 1000 + 1);

    struct signalfd_siginfo info;
    /* A traced run can have something to report for ever, so this ends in time for the next check. */
    if ((fds[1].revents && read(signals, &info, sizeof info) > 0) || runs[0].trace)
      while (reap(WNOHANG) > 0 && !(runs[0].trace && now_us() >= tick)) {}
    if (fds[0].revents) receive();
    int cancelled = inbox_start < inbox_end, due = now_us() >= tick;
    for (int i = 0; i < count; i++) {
      struct run *run = &runs[i];
      if (cancelled) stop(run, "cancelled");
      if (fds[2 + i].revents && drain(run->errors, &errors[i]) == 0) close(run->errors), run->errors = -1;
      if (count == 2) pump(&relays[i], run, i ? '<' : '>', &transcript);
    }
    if (due) check_limits(), tick = now_us() + period;
  }
}

static char *start_dialogue(void) {
  int inner[2][2];
  char *fault = NULL;
  for (int i = 0; i < 2; i++) {
    int said[2], heard[2];
    make_pipe(said), make_pipe(heard);
    fcntl(said[0], F_SETPIPE_SZ, 1 << 20);
    fcntl(said[0], F_SETFL, O_NONBLOCK);
    fcntl(heard[1], F_SETFL, O_NONBLOCK);
    relays[i].from = said[0], relays[i].to = heard[1], relays[i].start = relays[i].end = 0;
    inner[i][1] = said[1], inner[1 - i][0] = heard[0];
  }
  for (int i = 0; i < 2; i++) {
    fault = start(&runs[i], inner[i][0], inner[i][1]);
    close(inner[i][0]), close(inner[i][1]);
  }
  return fault;
}

static void reply(const char *fault) {
  printf("{\"fault\":\"");
  for (; *fault; fault++) putchar(*fault == '"' || *fault == '\\' || *fault < ' ' ? '?' : *fault);
  printf("\",\"runs\":[");
  for (int i = 0; i < count; i++) {
    struct run *run = &runs[i];
    int exited = WIFEXITED(run->status);
    printf("%s{\"exit\":%d,\"signal\":%d,\"stop\":\"%s\",\"order\":%d,", i ? "," : "",
           exited ? WEXITSTATUS(run->status) : -1, exited ? 0 : WTERMSIG(run->status), run->stop ? run->stop : "", run->ended);
    printf("\"cpuUs\":%lld,\"wallUs\":%lld,\"peakKb\":%lld,\"written\":%lld,", run->cpu_us, run->wall_us, run->peak_kb, run->written);
    printf("\"waitedUs\":%lld,\"diskFull\":%d,", run->waited_us, run->disk_full);
    if (run->trace) print_capture("failedCalls", &failed_calls), putchar(',');
    print_capture("stderr", &errors[i]);
    printf("}");
  }
  printf("],");
  print_capture("transcript", &transcript);
  printf("}");
}

static void serve(void) {
  output = -1;
  if (count == 1) {
    /* A new file each time: truncating the old one would make some file systems flush it. */
    unlink(runs[0].out);
    output = open(runs[0].out, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (output < 0) {
      count = 0;
      reply(strerror(errno));
      return;
    }
  }
  char *fault = count == 1 ? start(&runs[0], -1, output) : start_dialogue();
  watch();
  kill_everything();
  check_output();
  if (output >= 0) close(output);
  for (int i = 0; i < count; i++) {
    while (runs[i].errors >= 0 && drain(runs[i].errors, &errors[i]) > 0) {}
    close(runs[i].errors);
    if (!runs[i].stop && runs[i].scratch_bytes && scratch_is_full(&runs[i], 0)) runs[i].stop = "scratch";
    if (count == 1) continue;
    relays[i].start = relays[i].end;
    pump(&relays[i], &runs[i], i ? '<' : '>', &transcript);
    close(relays[i].from), close(relays[i].to);
  }
  reply(fault);
  *fault = 0;
}

static char *next_word(void) {
  char *word = NULL;
  for (size_t length = 0;;) {
    if (inbox_start == inbox_end) receive();
    char *from = inbox + inbox_start, *end = memchr(from, 0, inbox_end - inbox_start);
    size_t part = end ? (size_t)(end + 1 - from) : inbox_end - inbox_start;
    if (!(word = realloc(word, length + part))) exit(ENOMEM);
    memcpy(word + length, from, part);
    length += part, inbox_start += part;
    if (end) return word;
  }
}

/* Whether the next turn would find all as the last one did, and the harness would have no reason to step in. */
static int may_go_on(const struct run *run, const struct stat *before) {
  struct stat after;
  if (count != 1 || run->stop || run->status || run->disk_full || run->pid < 0 || run->wall_us > LONGEST_TURN_US) return 0;
  return stat(run->cwd, &after) == 0 && after.st_mtime == 0 && !memcmp(&after.st_ctim, &before->st_ctim, sizeof after.st_ctim);
}

static void serve_request(char **request) {
  char **next = NULL;
  struct stat folder = {0};
  for (int more = 1; more;) {
    putchar(next ? ',' : '[');
    char **end = describe(&runs[0], request);
    count = strcmp(*end, "and") ? 1 : 2, ended = 0, errors[0].total = errors[1].total = transcript.total = failed_calls.total = 0;
    if (!next && !strcmp(*end, "each")) stat(runs[0].cwd, &folder);
    if (!next) next = end;
    if (strcmp(*next, "go")) next = describe(&runs[count - 1], next + 1);
    serve();
    more = !strcmp(*next, "each") && may_go_on(&runs[0], &folder);
    forget(&runs[0]), forget(&runs[1]);
  }
  puts("]");
  fflush(stdout);
}

int main(int argc, char **argv) {
  if (argc > 1 && !strcmp(argv[1], "probe")) return probe_confinement();
  /* A run inherits no descriptor but the channel, if it asks for one. */
  for (int fd = 3; fd < 256; fd++) fcntl(fd, F_SETFD, FD_CLOEXEC);
  sigset_t children;
  sigemptyset(&children);
  sigaddset(&children, SIGCHLD);
  sigprocmask(SIG_BLOCK, &children, NULL);
  signals = signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK);
  signal(SIGPIPE, SIG_IGN);
  static char outbox[65536];
  setvbuf(stdout, outbox, _IOFBF, sizeof outbox);
  if (signals < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1)) return errno;

  for (;;) {
    struct words request = {0};
    char *word = next_word();
    /* The word that cancelled the last run, or came too late for it, is still unread. */
    for (; !strcmp(word, "cancel"); word = next_word()) free(word);
    for (; append(&request, word), strcmp(word, "go"); word = next_word()) {}
    serve_request(request.at);
    while (request.count) free(request.at[--request.count]);
    free(request.at);
  }
}
