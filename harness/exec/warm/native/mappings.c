/* The program's heap, mappings and stack. */
#include "host.h"

static char *page_end(char *address) { return (char *)whole_pages((long)address); }

static long move_heap_top(char *top) {
  char *old_top = process.heap_top;
  if (top < layout.heap || !is_grantable(top - old_top)) return (long)old_top;
  if (top > layout.heap + ARENA_BYTES) give_up("it asks for very much memory");
  if (top > old_top) grant(page_end(old_top), page_end(top));
  else set_access(page_end(top), page_end(old_top), UNMAPPED);
  process.heap_top = top;
  return (long)top;
}

/* What lies beside a mapping in a real process is chance. Here it is nothing, so running off one is always a crash. */
static long map(unsigned long bytes, int protection, int flags, int descriptor, long offset) {
  int is_file = !(flags & MAP_ANONYMOUS), is_shared = flags & MAP_SHARED;
  int usual = MAP_SHARED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK | MAP_POPULATE;
  if (flags & ~usual || protection & ~READ_WRITE) give_up("it maps memory in an unusual way");
  if (is_shared && !is_file) give_up("it asks for shared memory");
  if (!bytes || offset % PAGE || !(flags & (MAP_SHARED | MAP_PRIVATE))) return -EINVAL;
  if (is_shared && protection & PROT_WRITE) return -EACCES;
  if (is_file) checkpoint();
  int is_counted = protection & PROT_WRITE && !(flags & MAP_NORESERVE);
  if ((long)bytes < 0 || (is_counted && !is_grantable(bytes))) return -ENOMEM;
  char *start = process.mapped_top + PAGE;
  if ((long)bytes > layout.mapped + ARENA_BYTES - start) give_up("it asks for very much memory");

  char *end = process.mapped_top = start + whole_pages(bytes);
  grant(start, end);
  if (is_file) {
    char *file_end = start + whole_pages(read_input_at(descriptor, start, end - start, offset));
    /* The pages beyond the end of a file are not readable. */
    set_access(file_end, end, MAPPED);
    end = file_end;
  } else if (flags & MAP_POPULATE) {
    memset(start, 0, bytes);
  }
  if (protection != READ_WRITE) change_protection(start, end - start, protection);
  return (long)start;
}

/* Addresses are used again once all above them are free. */
static long unmap(char *start, long bytes) {
  if ((long)start % PAGE || bytes <= 0) return -EINVAL;
  if (start < layout.mapped || bytes > process.mapped_top - start) give_up("it unmaps memory that it did not map");
  set_access(start, page_end(start + bytes), UNMAPPED);
  while (process.mapped_top > layout.mapped && access_at(process.mapped_top - PAGE) == UNMAPPED)
    process.mapped_top -= PAGE;
  return 0;
}

static long change_protection(char *start, long bytes, int protection) {
  if ((long)start % PAGE) return -EINVAL;
  int is_usual = !(protection & ~READ_WRITE);
  for (long at = 0; is_usual && at < bytes; at += PAGE) is_usual = access_at(start + at) != UNMAPPED;
  if (!is_usual) give_up("it protects memory in an unusual way");
  /* This processor can read whatever it can write. */
  set_access(start, page_end(start + bytes), MAPPED | protection | (protection ? PROT_READ : 0));
  return 0;
}

static char *stack_end(void) {
  rlim_t bytes = process.stack_limit.rlim_cur;
  return layout.stack_top - (bytes < LARGEST_STACK ? (long)bytes & -PAGE : LARGEST_STACK);
}

static long limit_stack(struct rlimit limit) {
  if (limit.rlim_cur > limit.rlim_max) return -EINVAL;
  if (limit.rlim_max > process.stack_limit.rlim_max) return -EPERM;
  char *old_end = stack_end();
  process.stack_limit = limit;
  if (stack_end() < old_end) set_access(stack_end(), old_end, MAPPED | READ_WRITE);
  else set_access(old_end, stack_end(), UNMAPPED);
  return 0;
}
