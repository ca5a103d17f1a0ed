// The C that holds a sanitised dispatch to its own buffers. To the sanitiser alone, a model's memory is one allocation.

export const CONFINEMENT = String.raw`
#ifdef WEFT_SANITIZE
#include <stdio.h>

void __asan_poison_memory_region(const volatile void *, size_t);
void __asan_unpoison_memory_region(const volatile void *, size_t);

/* A kernel may load this many bytes past the end of a buffer, but may not store there. */
#define SLACK 64

typedef struct {
  char *start, *end;
} Span;

/* Of the bytes that are slack and in no span. */
static uint64_t digest_slack(const Span *spans, int count) {
  uint64_t digest = 0;
  for (const Span *span = spans; span < spans + count; span++) {
    for (char *byte = span->end; byte < span->end + SLACK; byte++) {
      bool is_owned = false;
      for (const Span *other = spans; other < spans + count; other++) is_owned |= other->start <= byte && byte < other->end;
      if (!is_owned) digest = digest * 1099511628211u + *byte;
    }
  }
  return digest;
}

/* Gives what "release" must be told. */
static uint64_t confine(const Span *spans, int count) {
  __asan_poison_memory_region(memory.start, memory.usable);
  for (int at = 0; at < count; at++) __asan_unpoison_memory_region(spans[at].start, spans[at].end - spans[at].start + SLACK);
  return digest_slack(spans, count);
}

static void release(const Span *spans, int count, uint64_t digest, uint32_t kernel) {
  __asan_unpoison_memory_region(memory.start, memory.usable);
  if (digest_slack(spans, count) == digest) return;
  fprintf(stderr, "weft: kernel %u stored just past the end of a buffer\n", kernel);
  abort();
}
#endif
`;
