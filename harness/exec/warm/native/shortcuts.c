/*
 * A signal for each read and write would be most of the cost of a run. So once a common call has been caught, the place
 * that made it is rewritten to jump straight to the host.
 *
 * In the C library, `syscall` is followed by a comparison that looks for an error. The two have room for a jump to a
 * stub, which enters the host, makes the comparison and jumps back. A place that looks otherwise keeps its signal.
 */
#include "host.h"

#define SYSCALL_BYTES 2
#define JUMP_BYTES 5
#define JUMP 0xe9
#define STUB_BYTES 32
/* The host returns to this place in a stub. */
#define STUB_RETURN 20
#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)

static unsigned char *stubs;
static long stub_count;

/*
 * Takes the call's number in rax and the address to return to in rcx. Like `syscall`, it changes only rax, rcx and r11,
 * and leaves the program's stack alone. The host is compiled to use no vector registers.
 */
__attribute__((visibility("hidden"))) void enter_host(void);
__asm__(".text\n"
        "enter_host:\n"
        "  mov %rsp, %r11\n"
        "  lea signal_stack + " TEXT_OF(SIGNAL_STACK_BYTES) "(%rip), %rsp\n"
        "  push %r11; push %rcx\n"
        "  push %r9; push %r8; push %r10; push %rdx; push %rsi; push %rdi\n"
        "  mov %rax, %rdi; mov %rsp, %rsi\n"
        "  call answer_call\n"
        "  pop %rdi; pop %rsi; pop %rdx; pop %r10; pop %r8; pop %r9\n"
        "  pop %rcx; pop %rsp\n"
        "  jmp *%rcx");

/* The library's functions for these are so plain that nothing else in them jumps to the comparison. */
static int is_common(long number) {
  return number == SYS_read || number == SYS_write || number == SYS_writev || number == SYS_lseek ||
         number == SYS_fstat || number == SYS_newfstatat || number == SYS_exit_group;
}

/* The length of `cmp $-4096, %rax` or the like, or 0 for any other instruction. */
static long comparison_bytes(const unsigned char *code) {
  int is_wide = code[0] == 0x48;
  code += is_wide;
  return code[0] == 0x3d && code[1] <= 1 && code[2] == 0xf0 && code[3] == 0xff && code[4] == 0xff ? 5 + is_wide : 0;
}

static void write_jump(unsigned char *at, const unsigned char *to) {
  int32_t distance = to - (at + JUMP_BYTES);
  at[0] = JUMP;
  memcpy(at + 1, &distance, sizeof distance);
}

static void protect_code(unsigned char *code, long bytes, int protection) {
  long start = (long)code & -PAGE;
  if (KERNEL(mprotect, start, (long)code + bytes - start, protection))
    give_up("this system does not let its code be rewritten");
}

static void write_stub(unsigned char *stub, const unsigned char *comparison, long bytes) {
  void (*host)(void) = enter_host;
  char *end = append((char *)stub, "\x48\x8d\x0d\x0d\0\0\0", 7); /* lea 13(%rip), %rcx */
  end = append(append(end, "\x49\xbb", 2), &host, sizeof host);  /* mov $enter_host, %r11 */
  end = append(end, "\x41\xff\xe3", 3);                          /* jmp *%r11 */
  write_jump((unsigned char *)append(end, comparison, bytes), comparison + bytes);
}

static void rewrite(unsigned char *call) {
  unsigned char *comparison = call + SYSCALL_BYTES;
  long bytes = comparison_bytes(comparison);
  /* A jump reaches 2 GiB. */
  if (!bytes || (long)call > INT32_MAX || stub_count == PAGE / STUB_BYTES) return;
  if (!stubs) stubs = (unsigned char *)KERNEL(mmap, 0, PAGE, 0, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
  if ((long)stubs < 0) return;
  unsigned char *stub = stubs + STUB_BYTES * stub_count++;
  protect_code(stub, STUB_BYTES, READ_WRITE);
  write_stub(stub, comparison, bytes);
  protect_code(stub, STUB_BYTES, PROT_READ | PROT_EXEC);
  protect_code(call, JUMP_BYTES, READ_WRITE);
  write_jump(call, stub);
  protect_code(call, JUMP_BYTES, PROT_READ | PROT_EXEC);
}

/* `resume_at` is where the program goes on after a call that was caught. With a shortcut, that is in the stub. */
static void take_shortcut(long number, greg_t *resume_at) {
  if (!is_common(number)) return;
  unsigned char *call = (unsigned char *)*resume_at - SYSCALL_BYTES;
  if (*call != JUMP) rewrite(call);
  if (*call != JUMP) return;
  int32_t distance;
  memcpy(&distance, call + 1, sizeof distance);
  *resume_at = (greg_t)(call + JUMP_BYTES + distance + STUB_RETURN);
}
