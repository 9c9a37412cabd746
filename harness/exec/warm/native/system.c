/* What a C library would give. */
#include "host.h"

static long kernel(long number, long a, long b, long c, long d, long e, long f) {
  register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
  __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
}

void *memcpy(void *to, const void *from, size_t count) {
  void *at = to;
  __asm__ volatile("rep movsb" : "+D"(at), "+S"(from), "+c"(count) : : "memory");
  return to;
}

void *memset(void *to, int byte, size_t count) {
  void *at = to;
  __asm__ volatile("rep stosb" : "+D"(at), "+c"(count) : "a"(byte) : "memory");
  return to;
}

static char *append(char *to, const void *from, long bytes) { return (char *)memcpy(to, from, bytes) + bytes; }

static long length_of(const char *text) {
  long length = 0;
  while (text[length]) length++;
  return length;
}

static int is_same(const char *a, const char *b) {
  while (*a && *a == *b) a++, b++;
  return *a == *b;
}

static long least(long a, long b) { return a < b ? a : b; }

static long whole_pages(long bytes) { return (bytes + PAGE - 1) & -PAGE; }

/* Addresses that take up memory only once they are used. */
static char *reserve(long bytes, int protection) {
  long start = KERNEL(mmap, 0, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start < 0) KERNEL(exit_group, ENOMEM);
  KERNEL(madvise, start, bytes, MADV_NOHUGEPAGE);
  return (char *)start;
}

/* Whether the kernel would promise a real process this much at once. Only a large amount is worth asking about. */
static int is_grantable(long bytes) {
  if (bytes < 256L << 20) return 1;
  long start = KERNEL(mmap, 0, bytes, READ_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return start >= 0 && !KERNEL(munmap, start, bytes);
}

static long now_ns(void) {
  struct timespec now;
  KERNEL(clock_gettime, CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000L + now.tv_nsec;
}
