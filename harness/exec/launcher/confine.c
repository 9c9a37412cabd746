/* Applies the confinement that the harness has worked out, and watches the scratch folder. */
#include "launcher.h"

/* Spelt out, as the headers of older systems lack them. The numbers are the same on every architecture. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { WRITE_FILE = 1 << 1, READ_FILE = 1 << 2, TRUNCATE = 1 << 14, FILE_RIGHTS = 1 | WRITE_FILE | READ_FILE | TRUNCATE };
struct ruleset { uint64_t files, network, scopes; };
struct __attribute__((packed)) rule { uint64_t rights; int32_t fd; };
struct instruction { uint16_t code; uint8_t yes, no; uint32_t value; };
struct filter { unsigned short length; struct instruction *at; };

/* Stands for the run's own process id in a filter. */
#define OWN_PID 0x7fedface
#define DEEPEST_FOLDER 16
/* What each entry of the scratch folder is charged at least, which bounds their number. */
#define ENTRY_SHARE 1024

static void allow(int ruleset, int fd, uint64_t rights) {
  struct stat file;
  if (fd < 0 || fstat(fd, &file) || S_ISFIFO(file.st_mode)) return;
  struct rule rule = {S_ISDIR(file.st_mode) ? rights : rights & FILE_RIGHTS, fd};
  if (syscall(ADD_RULE, ruleset, 1, &rule, 0)) fail_to_start("Landlock rule");
}

static int install(struct instruction *instructions, int length) {
  return prctl(PR_SET_SECCOMP, 2, &(struct filter){length, instructions});
}

void confine(struct run *run) {
  struct ruleset handled = {run->handled, 0, run->scopes};
  int ruleset = syscall(CREATE_RULESET, &handled, sizeof handled, 0);
  if (ruleset < 0) fail_to_start("Landlock");
  for (int i = 0; i < run->allow.count; i++) {
    char *path;
    uint64_t rights = strtoull(run->allow.at[i], &path, 10);
    int fd = open(path + 1, O_PATH | O_CLOEXEC);
    allow(ruleset, fd, rights & run->handled);
    close(fd);
  }
  /* So that /dev/stdin and /dev/stdout can be opened anew. */
  allow(ruleset, 0, READ_FILE);
  allow(ruleset, 1, (WRITE_FILE | TRUNCATE) & run->handled);

  static struct instruction instructions[1024];
  int length = 0;
  for (const char *text = run->filter; *text && length < 1024; length++) {
    uint64_t word = strtoull(text, (char **)&text, 16);
    uint32_t value = word;
    instructions[length] = (struct instruction){word >> 48, word >> 40, word >> 32, value == OWN_PID ? (uint32_t)getpid() : value};
  }
  /* With no new privileges, not even root gets its capabilities back from an exec. */
  uint32_t header[2] = {0x20080522, 0}, none[6] = {0};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || syscall(SYS_capset, header, none)) fail_to_start("privileges");
  if (syscall(RESTRICT_SELF, ruleset, 0)) fail_to_start("Landlock");
  if (install(instructions, length)) fail_to_start("seccomp");
}

/* The kernel's Landlock version, or 0 if it or seccomp cannot be used. It confines the caller. */
int probe_confinement(void) {
  int version = syscall(CREATE_RULESET, NULL, 0, 1);
  int ruleset = syscall(CREATE_RULESET, &(struct ruleset){1, 0, 0}, sizeof(struct ruleset), 0);
  struct instruction allow_all = {0x06, 0, 0, 0x7fff0000};
  int works = ruleset >= 0 && !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !syscall(RESTRICT_SELF, ruleset, 0) && !install(&allow_all, 1);
  return works ? version : 0;
}

/* Takes what lies in a folder from `room`. One that cannot be read, or lies too deep, takes it all. */
static long long spend(int parent, const char *name, long long room, long long least, int depth) {
  int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (fd < 0) return errno == EACCES ? -1 : room;
  DIR *folder = fdopendir(fd);
  struct stat file;
  for (struct dirent *entry; room >= 0 && (entry = readdir(folder));) {
    if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
    if (fstatat(fd, entry->d_name, &file, AT_SYMLINK_NOFOLLOW)) {
      if (errno == EACCES) room = -1;
    } else if (!S_ISLNK(file.st_mode)) {
      room -= file.st_size > least ? file.st_size : least;
      if (S_ISDIR(file.st_mode)) room = depth < DEEPEST_FOLDER ? spend(fd, entry->d_name, room, least, depth + 1) : -1;
    }
  }
  closedir(folder);
  return room;
}

/* A deleted file keeps its space while it is open or mapped. `thread` is a live one of the run's, or 0. */
int scratch_is_full(struct run *run, pid_t thread) {
  struct stat file;
  /* The harness dates an empty folder 0, and a run cannot set that back. */
  if (stat(run->cwd, &file) == 0 && file.st_mtime == 0) return 0;
  long long room = spend(AT_FDCWD, run->cwd, run->scratch_bytes, run->scratch_bytes / ENTRY_SHARE, 0);
  if (!thread) return room < 0;

  char path[64], line[4400];
  snprintf(path, sizeof path, "/proc/%d/fd", thread);
  DIR *open_files = opendir(path);
  for (struct dirent *entry; open_files && (entry = readdir(open_files));)
    if (!fstatat(dirfd(open_files), entry->d_name, &file, 0) && S_ISREG(file.st_mode) && !file.st_nlink) room -= file.st_size;
  if (open_files) closedir(open_files);
  snprintf(path, sizeof path, "/proc/%d/maps", thread);
  FILE *maps = fopen(path, "re");
  while (maps && room >= 0 && fgets(line, sizeof line, maps))
    if (strstr(line, run->cwd) && strstr(line, " (deleted)")) room -= run->output_bytes / 2;
  if (maps) fclose(maps);
  return room < 0;
}
