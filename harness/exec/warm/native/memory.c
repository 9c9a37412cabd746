/*
 * Puts the program's memory back. A block is protected until it is first written to, so only the blocks that runs
 * really use are copied, however large the program's arrays are.
 */
#include "host.h"

#define BLOCK 16384L
#define MOST_REGIONS 8
/* Blocks stay open from run to run, as a fault costs as much as twenty copies. Now and then all are closed again. */
#define RUNS_BETWEEN_CLOSINGS 128
#define FEW_BLOCKS 32

/* A block that is not KEPT held only zeros at the checkpoint. */
enum { OPEN = 1, KEPT = 2, COPIED = 4 };

static struct region {
  char *start, *copy, *states;
  /* Where the part in use ends, if that moves. */
  char **top;
  long bytes;
  int idle_protection;
} regions[MOST_REGIONS];

static struct block { struct region *region; long index; } *open_blocks;
static long region_count, open_count, used_blocks, runs_since_closing;

static void track(char *start, long bytes, int idle_protection, char **top) {
  if (region_count == MOST_REGIONS) give_up("its binary has an unusual layout");
  if (!open_blocks) open_blocks = (struct block *)reserve(4 * ARENA_BYTES / BLOCK * sizeof *open_blocks, PROT_READ | PROT_WRITE);
  char *copy = reserve(bytes, PROT_READ | PROT_WRITE), *states = reserve(bytes / BLOCK + 1, PROT_READ | PROT_WRITE);
  regions[region_count++] = (struct region){start, copy, states, top, bytes, idle_protection};
}

static char *start_of(struct block block) { return block.region->start + block.index * BLOCK; }
static char *copy_of(struct block block) { return block.region->copy + block.index * BLOCK; }
static char *state_of(struct block block) { return &block.region->states[block.index]; }
static long size_of(struct block block) { return least(BLOCK, block.region->bytes - block.index * BLOCK); }

static void protect(struct block block, int protection) {
  if (KERNEL(mprotect, start_of(block), size_of(block), protection)) give_up("it uses memory in too many places");
}

static struct region *region_of(char *address) {
  for (struct region *region = regions; region < regions + region_count; region++)
    if (address >= region->start && address < region->start + region->bytes) return region;
  return NULL;
}

/* Called on a fault. Returns 0 if a real process would have crashed there too. */
static int allow_access(char *address) {
  struct region *region = region_of(address);
  if (!region || (region->top && (long)address >= whole_pages((long)*region->top))) return 0;
  struct block block = {region, (address - region->start) / BLOCK};
  char *state = state_of(block);
  if (*state & OPEN) return 0;
  protect(block, PROT_READ | PROT_WRITE);
  if (*state == KEPT) memcpy(copy_of(block), start_of(block), size_of(block)), *state |= COPIED;
  used_blocks += !(*state & KEPT);
  *state |= OPEN;
  open_blocks[open_count++] = block;
  return 1;
}

/* Memory that the program gives back must be zero when it gets it again. */
static void clear(char *start, char *end) {
  struct region *region = region_of(start);
  while (start < end) {
    long index = (start - region->start) / BLOCK, count = least(end - start, region->start + (index + 1) * BLOCK - start);
    if (region->states[index]) memset(start, 0, count);
    start += count;
  }
}

static void close_blocks(void) {
  for (; open_count > 0; open_count--) {
    struct block block = open_blocks[open_count - 1];
    int is_kept = (*state_of(block) &= ~OPEN) & KEPT;
    protect(block, is_kept ? PROT_READ : block.region->idle_protection);
    if (!is_kept) KERNEL(madvise, start_of(block), size_of(block), MADV_DONTNEED), used_blocks--;
  }
  runs_since_closing = 0;
}

static void keep_memory(void) {
  for (long at = 0; at < open_count; at++) *state_of(open_blocks[at]) |= KEPT;
  close_blocks();
}

static void restore_memory(void) {
  for (long at = 0; at < open_count; at++) {
    struct block block = open_blocks[at];
    if (*state_of(block) & KEPT) memcpy(start_of(block), copy_of(block), size_of(block));
    else memset(start_of(block), 0, size_of(block));
  }
  if (++runs_since_closing >= RUNS_BETWEEN_CLOSINGS && open_count > FEW_BLOCKS) close_blocks();
}

/* No less than the latest run has written to. */
static long used_bytes(void) { return used_blocks * BLOCK; }
