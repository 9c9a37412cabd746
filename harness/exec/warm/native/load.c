/* Does what the kernel's exec would: maps the binary, lays out its stack and jumps to it. */
#include "host.h"

#define LARGEST_STACK (2L << 30)

static void map_segment(const Elf64_Phdr *segment, long binary, const char *image) {
  char *start = (char *)(segment->p_vaddr & -PAGE);
  long lead = segment->p_vaddr % PAGE, bytes = whole_pages(lead + segment->p_memsz);
  int is_writable = segment->p_flags & PF_W, protection = PROT_READ | (segment->p_flags & PF_X ? PROT_EXEC : 0);
  int flags = MAP_PRIVATE | MAP_FIXED | (is_writable ? MAP_ANONYMOUS | MAP_NORESERVE : 0);
  if (KERNEL(mmap, start, bytes, protection, flags, is_writable ? -1 : binary, is_writable ? 0 : segment->p_offset - lead) < 0)
    give_up("its binary cannot be mapped");
  if (!is_writable) return;
  KERNEL(madvise, start, bytes, MADV_NOHUGEPAGE);
  track(start, bytes, PROT_READ, NULL);
  memcpy(start + lead, image + segment->p_offset, segment->p_filesz);
}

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
    if (segment->p_type != PT_LOAD) continue;
    map_segment(segment, binary, image);
    if (segment->p_offset == 0) *headers_at = segment->p_vaddr + header->e_phoff;
  }
  return header;
}

/* With unusable addresses on both sides, so that running off either end is a crash. */
static char *new_arena(long bytes, char **top) {
  long margin = 1L << 30;
  char *start = reserve(bytes + 2 * margin, PROT_NONE) + margin;
  track(start, bytes, PROT_NONE, top);
  return start;
}

static _Noreturn void load_and_start(char **environment, int argument_count) {
  long headers_at = 0;
  const Elf64_Ehdr *header = map_binary(&headers_at);
  process.heap_top = heap = new_arena(ARENA_BYTES, &process.heap_top);
  process.mapped_top = mapped = new_arena(ARENA_BYTES, &process.mapped_top);
  struct rlimit limit;
  KERNEL(getrlimit, RLIMIT_STACK, &limit);
  long stack_bytes = limit.rlim_cur < LARGEST_STACK ? whole_pages(limit.rlim_cur) : LARGEST_STACK;
  long *stack = (long *)(new_arena(stack_bytes, NULL) + stack_bytes - PAGE), *word = stack;

  *word++ = 1 + argument_count;
  *word++ = (long)settings.program;
  for (int at = 0; at < argument_count; at++) *word++ = (long)arguments[at];
  *word++ = 0;
  while ((*word++ = (long)*environment++)) {}
  for (const Elf64_auxv_t *fact = (Elf64_auxv_t *)environment; fact->a_type != AT_NULL; fact++) {
    long type = fact->a_type;
    /* Without the kernel's own library, reading a clock is a system call too. */
    if (type == AT_SYSINFO_EHDR) continue;
    *word++ = type;
    *word++ = type == AT_PHDR ? (uint64_t)headers_at : type == AT_PHNUM ? header->e_phnum : type == AT_ENTRY ? header->e_entry : fact->a_un.a_val;
  }
  __asm__ volatile("mov %0, %%rsp; xor %%edx, %%edx; jmp *%1" : : "c"(stack), "a"(header->e_entry) : "rdx", "memory");
  __builtin_unreachable();
}
