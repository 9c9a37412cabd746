/* The program's files: its input, its output and stderr, all in memory. Its working folder is empty. */
#include "host.h"

#define MOST_LOG_BYTES (1 << 20)

static enum file_kind kind_of(int descriptor) {
  return descriptor >= 0 && descriptor < MOST_FILES ? process.files[descriptor].kind : CLOSED;
}

static long *offset_of(int descriptor) { return &process.offsets[process.files[descriptor].opened]; }

static long read_input(char *to, long bytes, long offset) {
  long count = offset < run.input_bytes ? least(bytes, run.input_bytes - offset) : 0;
  memcpy(to, run.input + offset, count);
  return count;
}

static long read_input_at(int descriptor, char *to, long bytes, long offset) {
  if (kind_of(descriptor) != INPUT || offset < 0 || bytes < 0) give_up("it reads a file in an unusual way");
  return read_input(to, bytes, offset);
}

static long read_file(int descriptor, char *to, long bytes) {
  checkpoint();
  if (bytes < 0) return -EINVAL;
  if (kind_of(descriptor) == RANDOM) return KERNEL(getrandom, memset(to, 0, bytes), bytes, 0);
  if (kind_of(descriptor) != INPUT) return -EBADF;
  long count = read_input(to, bytes, *offset_of(descriptor));
  *offset_of(descriptor) += count;
  return count;
}

/* Its end is what tells one crash from another. */
static void keep_errors(const char *from, long bytes) {
  long added = least(bytes, KEPT_ERROR_BYTES), kept = least(process.error_bytes, KEPT_ERROR_BYTES - added);
  /* This memcpy goes upwards, so the two may overlap. */
  memcpy(process.errors, process.errors + process.error_bytes - kept, kept);
  memcpy(process.errors + kept, from + bytes - added, added);
  process.error_bytes = kept + added;
}

static long write_file(int descriptor, const char *from, long bytes) {
  if (bytes < 0) return -EINVAL;
  process.writes++;
  if (kind_of(descriptor) == ERRORS) {
    keep_errors(from, bytes);
    return bytes;
  }
  if (kind_of(descriptor) == LOG) {
    /* A real run's files have a limit. */
    if ((process.log_bytes += bytes) > MOST_LOG_BYTES) give_up("it writes much to a file");
    return bytes;
  }
  if (kind_of(descriptor) != OUTPUT) return -EBADF;
  if (bytes > settings.output_bytes - process.output_bytes) end_run(0, TOO_MUCH_OUTPUT);
  memcpy(run.output + process.output_bytes, from, bytes);
  process.output_bytes += bytes;
  return bytes;
}

static long transfer_parts(int descriptor, const struct iovec *parts, long count, int writes) {
  long total = 0;
  for (const struct iovec *part = parts; part < parts + count; part++) {
    char *bytes = part->iov_base;
    long done = writes ? write_file(descriptor, bytes, part->iov_len) : read_file(descriptor, bytes, part->iov_len);
    if (done < 0) return done;
    total += done;
  }
  return total;
}

static int free_descriptor(void) {
  int descriptor = 0;
  while (kind_of(descriptor) != CLOSED) descriptor++;
  if (descriptor == MOST_FILES || process.opened == MOST_FILES - 1) give_up("it opens many files");
  return descriptor;
}

/* CLOSED for a name that is not there. */
static enum file_kind look_up(const char *name) {
  if (is_same(name, "/dev/urandom") || is_same(name, "/dev/random")) return RANDOM;
  /* The folder has a link to /dev, for programs that leave out the first slash. */
  if (name[0] == '.' && name[1] == '/') name += 2;
  if (is_same(name + (*name == '/'), "dev/stdin") || (*name && is_same(name, settings.input_file))) return INPUT;
  int is_plain = *name != '.' && !is_same(name, "dev");
  for (; *name; name++) is_plain &= *name != '/';
  if (!is_plain) give_up("it looks for a file outside its folder, such as a locale");
  if (process.has_made_file) give_up("it uses a file after it has written one");
  return CLOSED;
}

static enum file_kind make_log(const char *name, int flags) {
  if (is_same(name, "/dev/null") && (flags & O_ACCMODE) == O_WRONLY) return LOG;
  int is_new = (flags & O_ACCMODE) == O_WRONLY && flags & O_CREAT && *name && look_up(name) == CLOSED;
  if (!is_new) give_up("it opens a file to write to");
  process.has_made_file = 1;
  return LOG;
}

static long open_file(const char *name, int flags) {
  enum file_kind kind = flags & (O_ACCMODE | O_CREAT | O_TRUNC) ? make_log(name, flags) : look_up(name);
  if (kind == CLOSED) return -ENOENT;
  int descriptor = free_descriptor();
  process.files[descriptor].kind = kind;
  process.files[descriptor].opened = ++process.opened;
  return descriptor;
}

static long duplicate(int from, int to) {
  if (kind_of(from) == CLOSED || to < 0) return -EBADF;
  if (to >= MOST_FILES) give_up("it opens many files");
  process.files[to] = process.files[from];
  return to;
}

static long describe(enum file_kind kind, struct stat *file) {
  if (kind == INPUT) checkpoint();
  if (kind == CLOSED) return -EBADF;
  long size = kind == INPUT ? run.input_bytes : kind == OUTPUT ? process.output_bytes : 0;
  int type = kind == ERRORS ? S_IFIFO : kind == RANDOM ? S_IFCHR : S_IFREG;
  *file = (struct stat){.st_ino = kind, .st_mode = type | 0600, .st_nlink = 1, .st_size = size, .st_blksize = PAGE};
  return 0;
}

static long describe_named(const char *name, struct stat *file) {
  return look_up(name) == CLOSED ? -ENOENT : describe(look_up(name), file);
}

static long seek(int descriptor, long offset, int whence) {
  enum file_kind kind = kind_of(descriptor);
  if (kind == LOG && process.log_bytes) give_up("it moves about in a file");
  if (kind == LOG) return offset ? -EINVAL : 0;
  if (kind == OUTPUT && (offset || whence == SEEK_SET)) give_up("it moves about in its output");
  if (kind != INPUT) return kind == OUTPUT ? process.output_bytes : kind == CLOSED ? -EBADF : -ESPIPE;
  if (whence > SEEK_END) give_up("it reads a file in an unusual way");
  checkpoint();
  offset += whence == SEEK_CUR ? *offset_of(descriptor) : whence == SEEK_END ? run.input_bytes : 0;
  return offset < 0 ? -EINVAL : (*offset_of(descriptor) = offset);
}

static long control(int descriptor, unsigned request, int *answer) {
  enum { BYTES_WAITING = 0x541b };
  if (kind_of(descriptor) == CLOSED) return -EBADF;
  if (request != BYTES_WAITING || kind_of(descriptor) != INPUT) return -ENOTTY;
  checkpoint();
  *answer = run.input_bytes - *offset_of(descriptor);
  return 0;
}

static long close_file(int descriptor) {
  if (kind_of(descriptor) == CLOSED) return -EBADF;
  process.files[descriptor].kind = CLOSED;
  return 0;
}

static long answer_file_call(long number, const long *given) {
  int descriptor = given[0];
  enum file_kind kind = kind_of(descriptor);
  switch (number) {
    case SYS_read: return read_file(descriptor, (char *)given[1], given[2]);
    case SYS_write: return write_file(descriptor, (char *)given[1], given[2]);
    case SYS_readv: return transfer_parts(descriptor, (struct iovec *)given[1], given[2], 0);
    case SYS_writev: return transfer_parts(descriptor, (struct iovec *)given[1], given[2], 1);
    case SYS_pread64:
      checkpoint();
      return read_input_at(descriptor, (char *)given[1], given[2], given[3]);
    case SYS_lseek: return seek(descriptor, given[1], given[2]);
    case SYS_ioctl: return control(descriptor, given[1], (int *)given[2]);
    case SYS_open: return open_file((char *)given[0], given[1]);
    case SYS_openat: return open_file((char *)given[1], given[2]);
    case SYS_access: return look_up((char *)given[0]) == CLOSED ? -ENOENT : 0;
    case SYS_stat: return describe_named((char *)given[0], (struct stat *)given[1]);
    case SYS_fstat: return describe(kind, (struct stat *)given[1]);
    case SYS_newfstatat:
      if (*(char *)given[1]) return describe_named((char *)given[1], (struct stat *)given[2]);
      return describe(kind, (struct stat *)given[2]);
    case SYS_dup: return duplicate(descriptor, free_descriptor());
    case SYS_dup2:
    case SYS_dup3: return duplicate(descriptor, given[1]);
    case SYS_close: return close_file(descriptor);
    case SYS_fcntl:
      if (kind == CLOSED) return -EBADF;
      if (given[1] == F_GETFL) return kind == OUTPUT || kind == ERRORS || kind == LOG ? O_WRONLY : O_RDONLY;
  }
  give_up("it makes an unusual system call");
}
