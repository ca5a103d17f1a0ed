// The C that copies data and replays command tables. docs/runtime.md gives their layout.

export const REPLAY = String.raw`
typedef void Kernel(char *memory, const uint32_t *arguments, int32_t begin, int32_t end, char *scratch, int32_t previous);

HIDDEN extern Kernel *const weft_kernels[];

enum { DISPATCH, COPY };

typedef struct {
  uint32_t kind, words, kernel, items, chunk_items, scratch, scratch_size, binding_count, arguments[];
} Dispatch;

typedef struct {
  uint32_t kind, words, target, source, size;
} Copy;

static void run_kernel(const void *context, int32_t begin, int32_t end, int thread, int32_t previous) {
  const Dispatch *dispatch = context;
  char *scratch = memory.start + dispatch->scratch + (size_t)thread * dispatch->scratch_size;
  weft_kernels[dispatch->kernel](memory.start, dispatch->arguments, begin, end, scratch, previous);
}

static void run_dispatch(const Dispatch *dispatch) {
#ifdef WEFT_SANITIZE
  int count = dispatch->binding_count, threads = dispatch->chunk_items < dispatch->items ? pool.threads : 1;
  const uint32_t *addresses = dispatch->arguments, *sizes = (const uint32_t *)dispatch + dispatch->words - count;
  Span spans[count + 1];
  for (int at = 0; at < count; at++) spans[at] = (Span){memory.start + addresses[at], memory.start + addresses[at] + sizes[at]};
  char *scratch = memory.start + dispatch->scratch;
  spans[count++] = (Span){scratch, scratch + (size_t)threads * dispatch->scratch_size};
  uint64_t digest = confine(spans, count);
#endif
  /* Half a share is at most two chunks, unless they were kept small so that the call can be stopped. */
  int32_t items = dispatch->items, chunk = dispatch->chunk_items;
  share_out(run_kernel, dispatch, items, chunk, chunk > items / 2 ? items : 2 * chunk);
#ifdef WEFT_SANITIZE
  release(spans, count, digest, dispatch->kernel);
#endif
}

/* Threads share a copy by blocks of this size. Most of its time may go to faulting in the pages of a new result. */
#define BLOCK ((size_t)64 << 10)
/* About 10 microseconds, which is what it costs to wake a helper. */
#define BLOCKS_IN_CHUNK 4

typedef struct {
  char *target;
  const char *source;
  size_t size;
} Transfer;

static void copy_blocks(const void *context, int32_t begin, int32_t end, int thread, int32_t previous) {
  const Transfer *transfer = context;
  size_t from = begin * BLOCK, to = end * BLOCK < transfer->size ? end * BLOCK : transfer->size;
  memcpy(transfer->target + from, transfer->source + from, to - from);
}

static void copy(char *target, const char *source, size_t size) {
  bool overlaps = (uintptr_t)target < (uintptr_t)source + size && (uintptr_t)source < (uintptr_t)target + size;
  if (overlaps || size <= BLOCK) memmove(target, source, size);
  else share_out(copy_blocks, &(Transfer){target, source, size}, (size - 1) / BLOCK + 1, BLOCKS_IN_CHUNK, INT32_MAX);
}

EXPORT void weft_write(size_t address, const char *bytes, size_t size) { copy(memory.start + address, bytes, size); }

EXPORT void weft_read(size_t address, char *bytes, size_t size) {
#ifdef __linux__
  /* A large result may be fresh memory, which takes a quarter as long to fill in huge pages. */
  uintptr_t first = round_up((uintptr_t)bytes, HUGE_PAGE), last = ((uintptr_t)bytes + size) / HUGE_PAGE * HUGE_PAGE;
  if (first < last) madvise((void *)first, last - first, MADV_HUGEPAGE);
#endif
  copy(bytes, memory.start + address, size);
}

static void replay(const uint32_t *table, size_t words) {
  for (const uint32_t *command = table; command < table + words && !is_stopping; command += command[1]) {
    if (command[0] == COPY) {
      const Copy *fields = (const Copy *)command;
      copy(memory.start + fields->target, memory.start + fields->source, fields->size);
    } else {
      run_dispatch((const Dispatch *)command);
    }
  }
}

EXPORT void weft_replay(const uint32_t *table, size_t words) { replay(table, words); }
`;
