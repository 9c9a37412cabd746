/* Does what the kernel's exec would: maps the binary, lays out its stack and jumps to it. */
#include "host.h"

/* Unusable addresses on both sides of an arena, so that even a wild index is a crash. */
#define MARGIN_BYTES (256L << 30)

static void map_segment(const Elf64_Phdr *segment, long binary, const char *image) {
  char *start = (char *)(segment->p_vaddr & -PAGE);
  long lead = segment->p_vaddr % PAGE, bytes = whole_pages(lead + segment->p_memsz);
  if (!(segment->p_flags & PF_W)) {
    int protection = PROT_READ | (segment->p_flags & PF_X ? PROT_EXEC : 0);
    if (KERNEL(mmap, start, bytes, protection, MAP_PRIVATE | MAP_FIXED, binary, segment->p_offset - lead) < 0)
      give_up("its binary cannot be mapped");
    layout.code_bytes += bytes;
    return;
  }
  int flags = MAP_PRIVATE | MAP_FIXED | MAP_ANONYMOUS | MAP_NORESERVE;
  if (segment->p_flags & PF_X || !is_grantable(bytes) || KERNEL(mmap, start, bytes, PROT_NONE, flags, -1, 0) < 0)
    give_up("its binary cannot be mapped");
  KERNEL(madvise, start, bytes, MADV_NOHUGEPAGE);
  track(start, bytes);
  grant(start, start + bytes);
  memcpy(start + lead, image + segment->p_offset, segment->p_filesz);
}

/* `headers_at` gets the address at which the program finds its own table of segments. */
static const Elf64_Ehdr *map_binary(long *headers_at) {
  struct stat file;
  long binary = KERNEL(open, settings.program, O_RDONLY);
  if (binary < 0 || KERNEL(fstat, binary, &file)) give_up("its binary cannot be read");
  const char *image = (char *)KERNEL(mmap, 0, file.st_size, PROT_READ, MAP_PRIVATE, binary, 0);
  const Elf64_Ehdr *header = (Elf64_Ehdr *)image;
  if (header->e_machine != EM_X86_64 || header->e_ident[EI_CLASS] != ELFCLASS64) give_up("it is not built for x86-64");
  const Elf64_Phdr *segments = (Elf64_Phdr *)(image + header->e_phoff);
  for (const Elf64_Phdr *segment = segments; segment < segments + header->e_phnum; segment++) {
    if (segment->p_type == PT_INTERP || header->e_type != ET_EXEC) give_up("it is not linked statically");
    if (segment->p_type == PT_GNU_STACK && segment->p_flags & PF_X) give_up("it runs code on its stack");
    if (segment->p_type == PT_GNU_RELRO) layout.relocated = (char *)(segment->p_vaddr & -PAGE);
    if (segment->p_type != PT_LOAD) continue;
    map_segment(segment, binary, image);
    if (segment->p_offset == 0) *headers_at = segment->p_vaddr + header->e_phoff;
  }
  return header;
}

static char *new_arena(long bytes) {
  char *start = reserve(bytes + 2 * MARGIN_BYTES, PROT_NONE) + MARGIN_BYTES;
  track(start, bytes);
  return start;
}

/* The host's own limit on its stack is higher than a real process's would be. */
static void make_stack(void) {
  layout.stack_top = new_arena(LARGEST_STACK) + LARGEST_STACK;
  struct rlimit limit;
  KERNEL(getrlimit, RLIMIT_STACK, &limit);
  if (limit.rlim_cur > (rlim_t)settings.stack_bytes) limit.rlim_cur = settings.stack_bytes;
  process.stack_limit.rlim_max = limit.rlim_max;
  limit_stack(limit);
}

/* What the kernel told the host of the machine is passed on, but with the program's own addresses. */
static void write_facts(long *word, const Elf64_auxv_t *fact, const Elf64_Ehdr *header, long headers_at) {
  for (; fact->a_type != AT_NULL; fact++) {
    /* Without the kernel's own library, reading a clock is a system call too. */
    if (fact->a_type == AT_SYSINFO_EHDR) continue;
    *word++ = fact->a_type;
    switch (fact->a_type) {
      case AT_PHDR: *word++ = headers_at; break;
      case AT_PHNUM: *word++ = header->e_phnum; break;
      case AT_ENTRY: *word++ = header->e_entry; break;
      default: *word++ = fact->a_un.a_val;
    }
  }
}

static _Noreturn void load_and_start(int argument_count) {
  long headers_at = 0;
  const Elf64_Ehdr *header = map_binary(&headers_at);
  process.heap_top = layout.heap = new_arena(ARENA_BYTES);
  process.mapped_top = layout.mapped = new_arena(ARENA_BYTES);
  make_stack();

  long *stack = (long *)(layout.stack_top - PAGE), *word = stack;
  *word++ = 1 + argument_count;
  *word++ = (long)settings.program;
  for (int at = 0; at < argument_count; at++) *word++ = (long)arguments[at];
  *word++ = 0;
  char **variable = settings.environment;
  while (*variable) *word++ = (long)*variable++;
  *word++ = 0;
  write_facts(word, (Elf64_auxv_t *)(variable + 1), header, headers_at);
  __asm__ volatile("mov %0, %%rsp; xor %%edx, %%edx; jmp *%1" : : "c"(stack), "a"(header->e_entry) : "rdx", "memory");
  __builtin_unreachable();
}
