/*
 * Puts the program's memory back. A page is read-only until it is first written to, which "opens" it. So only the pages
 * that runs really use are copied, however large the program's arrays are. Apart from that, each page allows just what
 * it would in a real process, so that a stray access is a crash here too.
 */
#include "host.h"

#define MOST_REGIONS 8
#define LONGEST_SPAN 256
/*
 * Pages stay open from run to run, as a fault costs as much as a hundred copies. Now and then all are closed again, and
 * sooner if they are many, so that one large run does not slow the rest.
 */
#define FEW_PAGES 64
#define MANY_PAGES 4096
#define RUNS_BETWEEN_CLOSINGS(pages) ((pages) > MANY_PAGES ? 8 : 128)

/* A page that is not KEPT held only zeros at the checkpoint. One that is gets COPIED when it is first opened. */
enum { OPEN = 1, KEPT = 2, COPIED = 4 };

static struct region {
  char *start, *copy;
  long pages;
  /* A byte for each page. */
  char *states, *access, *kept_access;
  /* The pages whose access may have changed since the checkpoint lie within these. */
  long changed_from, changed_to;
} regions[MOST_REGIONS];

/* Pages in a row that were opened together, and have the same state. */
static struct span {
  struct region *region;
  long from, to;
} *spans;

static long region_count, span_count, open_pages, used_pages, runs_since_closing;

/* Takes charge of addresses that are not accessible yet. */
static void track(char *start, long bytes) {
  if (region_count == MOST_REGIONS) give_up("its binary has an unusual layout");
  if (!spans) spans = (struct span *)reserve(ARENA_BYTES / PAGE * sizeof *spans, READ_WRITE);
  long pages = bytes / PAGE;
  char *tables = reserve(3 * pages, READ_WRITE), *copy = reserve(bytes, READ_WRITE);
  regions[region_count++] = (struct region){start, copy, pages, tables, tables + pages, tables + 2 * pages, pages, 0};
}

static struct region *region_of(char *address) {
  for (struct region *region = regions; region < regions + region_count; region++)
    if (address >= region->start && address < region->start + region->pages * PAGE) return region;
  return NULL;
}

static long page_of(struct region *region, char *address) { return (address - region->start) / PAGE; }

static int access_at(char *address) {
  struct region *region = region_of(address);
  return region ? region->access[page_of(region, address)] : UNMAPPED;
}

static void protect(struct region *region, long from, long to, int protection) {
  if (KERNEL(mprotect, region->start + from * PAGE, (to - from) * PAGE, protection))
    give_up("it uses memory in too many places");
}

static int protection_of(struct region *region, long page) {
  return region->access[page] & (region->states[page] & OPEN ? READ_WRITE : PROT_READ);
}

/* Tells the kernel what the tables say of these pages. */
static void apply(struct region *region, long from, long to) {
  for (long end = from; from < to; from = end) {
    int protection = protection_of(region, from);
    while (end < to && protection_of(region, end) == protection) end++;
    protect(region, from, end, protection);
  }
}

/* The addresses are whole pages of one region. */
static void set_access(char *start, char *end, int access) {
  if (start >= end) return;
  struct region *region = region_of(start);
  long from = page_of(region, start), to = page_of(region, end);
  memset(region->access + from, access, to - from);
  if (from < region->changed_from) region->changed_from = from;
  if (to > region->changed_to) region->changed_to = to;
  apply(region, from, to);
}

/* Gives the program new memory, which is writable and holds zeros. */
static void grant(char *start, char *end) {
  set_access(start, end, MAPPED | READ_WRITE);
  struct region *region = region_of(start);
  for (; start < end; start += PAGE)
    if (region->states[page_of(region, start)]) memset(start, 0, PAGE);
}

/* How many pages are open in a row beside this one, downwards (-1) or upwards (1). */
static long count_open(struct region *region, long page, int step) {
  long count = 0;
  for (page += step; page >= 0 && page < region->pages && count < 2 * LONGEST_SPAN; page += step, count++)
    if (!(region->states[page] & OPEN)) break;
  return count;
}

static int is_alike(struct region *region, long page, long other) {
  return other >= 0 && other < region->pages && region->states[other] == region->states[page] &&
         region->access[other] == region->access[page];
}

/* A program that has filled a long row of pages is likely to go on, so some beyond this one are opened with it. */
static struct span span_around(struct region *region, long page) {
  struct span span = {region, page, page + 1};
  for (long more = count_open(region, page, -1) / 2; more > 0 && is_alike(region, page, span.to); more--) span.to++;
  for (long more = count_open(region, page, 1) / 2; more > 0 && is_alike(region, page, span.from - 1); more--)
    span.from--;
  return span;
}

/* Called on a fault. Returns 0 if a real process would have crashed there too. */
static int allow_writing(char *address) {
  if (!(access_at(address) & PROT_WRITE)) return 0;
  struct region *region = region_of(address);
  int state = region->states[page_of(region, address)];
  if (state & OPEN) return 0;
  struct span span = spans[span_count++] = span_around(region, page_of(region, address));
  long pages = span.to - span.from;
  protect(region, span.from, span.to, READ_WRITE);
  if (state == KEPT) memcpy(region->copy + span.from * PAGE, region->start + span.from * PAGE, pages * PAGE);
  memset(region->states + span.from, state & KEPT ? OPEN | KEPT | COPIED : OPEN, pages);
  open_pages += pages;
  if (!(state & KEPT)) used_pages += pages;
  return 1;
}

/* `more` is added to their state. */
static void close_pages(int more) {
  for (; span_count > 0; span_count--) {
    struct span span = spans[span_count - 1];
    struct region *region = span.region;
    long pages = span.to - span.from;
    int state = (region->states[span.from] & ~OPEN) | more;
    memset(region->states + span.from, state, pages);
    apply(region, span.from, span.to);
    if (state & KEPT) continue;
    KERNEL(madvise, region->start + span.from * PAGE, pages * PAGE, MADV_DONTNEED);
    used_pages -= pages;
  }
  open_pages = runs_since_closing = 0;
}

static void forget_changes(struct region *region) {
  region->changed_from = region->pages;
  region->changed_to = 0;
}

static void keep_memory(void) {
  close_pages(KEPT);
  for (struct region *region = regions; region < regions + region_count; region++) {
    long from = region->changed_from, to = region->changed_to;
    if (from < to) memcpy(region->kept_access + from, region->access + from, to - from);
    forget_changes(region);
  }
}

static void restore_page(struct region *region, long page) {
  int has_changed_access = page >= region->changed_from && page < region->changed_to;
  if (!has_changed_access && !(region->access[page] & PROT_WRITE)) return;
  if (region->states[page] & KEPT) memcpy(region->start + page * PAGE, region->copy + page * PAGE, PAGE);
  else memset(region->start + page * PAGE, 0, PAGE);
}

static void restore_memory(void) {
  /* The run may have written to pages, and then unmapped them or made them read-only. */
  for (struct region *region = regions; region < regions + region_count; region++)
    if (region->changed_from < region->changed_to)
      protect(region, region->changed_from, region->changed_to, READ_WRITE);

  for (struct span *span = spans; span < spans + span_count; span++)
    for (long page = span->from; page < span->to; page++) restore_page(span->region, page);

  for (struct region *region = regions; region < regions + region_count; region++) {
    long from = region->changed_from, to = region->changed_to;
    if (from >= to) continue;
    memcpy(region->access + from, region->kept_access + from, to - from);
    apply(region, from, to);
    forget_changes(region);
  }
  if (++runs_since_closing >= RUNS_BETWEEN_CLOSINGS(open_pages) && open_pages > FEW_PAGES) close_pages(0);
}

/* No less than the latest run has written to. */
static long used_bytes(void) { return used_pages * PAGE; }
