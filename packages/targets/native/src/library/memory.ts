// The C that holds a model's memory.

export const MEMORY = String.raw`
/* The address space is taken once, so that memory grows without moving. Only the part that is reserved can be touched. */
static struct {
  char *mapping, *start;
  size_t capacity, usable;
} memory;

#define HUGE_PAGE ((size_t)2 << 20)
/* A multiple of every system's page size. */
#define SMALL_STEP ((size_t)64 << 10)

static size_t round_up(size_t size, size_t step) { return (size + step - 1) / step * step; }

static int map_memory(void) {
  /* A limit on the address space may refuse the full 4 GiB. */
  for (memory.capacity = (size_t)4 << 30; memory.capacity >= HUGE_PAGE; memory.capacity /= 2) {
    char *mapping = mmap(NULL, memory.capacity + 2 * HUGE_PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (mapping == MAP_FAILED) continue;
    memory.mapping = mapping;
    memory.start = (char *)round_up((uintptr_t)mapping + 1, HUGE_PAGE);
#ifdef __linux__
    /* Weights stream through the TLB at each call. And after a fork, every page would fault again when next written. */
    madvise(memory.start, memory.capacity, MADV_HUGEPAGE);
    madvise(memory.start, memory.capacity, MADV_DONTFORK);
#endif
    return 0;
  }
  return errno;
}

static void unmap_memory(void) {
  if (!memory.mapping) return;
  munmap(memory.mapping, memory.capacity + 2 * HUGE_PAGE);
  memory.mapping = NULL;
}

/* Makes every address below "end" valid, and "end" never shrinks. A small model is spared a huge page. */
EXPORT int weft_reserve(size_t end) {
  size_t usable = round_up(end, end < HUGE_PAGE / 2 ? SMALL_STEP : HUGE_PAGE);
  if (usable > memory.capacity) return ENOMEM;
  if (usable > memory.usable) {
    if (mprotect(memory.start + memory.usable, usable - memory.usable, PROT_READ | PROT_WRITE)) return errno;
    memory.usable = usable;
  }
  return 0;
}
`;
