// Allocations, and the copies and fills between them. Each starts as rubbish, and ends at pages that can't be touched.
#include "stand-in.h"
#include <sys/mman.h>

// The guards are a multiple of any page.
enum { ALIGNMENT = 256, GUARD = 1 << 16 };

static size_t round_up(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

static CUresult allocate(Kind kind, size_t bytes, char **start) {
  REQUIRE(bytes > 0, INVALID_VALUE, "an allocation has no bytes");
  size_t used = bytes;
  for (const Object *object = live_objects; object; object = object->next_live) used += object->kind == MEMORY ? object->bytes : 0;
  if (kind == MEMORY && used > (size_t)settings.memory_bytes) return refuse(CUDA_ERROR_OUT_OF_MEMORY, "out of memory");
  const size_t span = round_up(bytes, GUARD);
  char *pages = mmap(NULL, span + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages + GUARD, span, PROT_READ | PROT_WRITE) != 0)
    return refuse(CUDA_ERROR_OUT_OF_MEMORY, "the host is out of memory");
  Object *object = create(kind);
  *start = object->start = pages + GUARD + span - round_up(bytes, ALIGNMENT);
  object->bytes = bytes;
  if (kind == MEMORY) memset(*start, 0xcd, bytes);
  return CUDA_SUCCESS;
}

// The addresses stay taken, so that no later allocation makes a stale pointer good again.
static CUresult release(Kind kind, char *start) {
  Object *object = live_objects;
  while (object && (object->kind != kind || object->start != start)) object = object->next_live;
  REQUIRE(object, INVALID_VALUE, "%p is not allocated", start);
  TRY(check_handle(object, kind));
  const size_t span = round_up(object->bytes, GUARD);
  mmap(start + round_up(object->bytes, ALIGNMENT) - span, span, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  destroy(object);
  return CUDA_SUCCESS;
}

void *poisoned_vector(void) {
  static char *vector;
  if (vector) return vector;
  char *pages = mmap(NULL, 2 * GUARD, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + GUARD, GUARD, PROT_NONE);
  return vector = memset(pages + GUARD - 16, 0xff, 16);
}

CUresult check_range(const void *pointer, size_t bytes, Kind kind) {
  const char *start = pointer;
  for (const Object *object = live_objects; object; object = object->next_live) {
    if (object->kind == kind && start >= object->start && start + bytes <= object->start + object->bytes) return check_handle(object, kind);
  }
  return misuse(CUDA_ERROR_INVALID_VALUE, "%zu bytes at %p are not in %s memory", bytes, pointer, kind == MEMORY ? "the GPU's" : "pinned");
}

CUresult cuMemAlloc_v2(CUdeviceptr *start, size_t bytes) {
  ENTER(NEEDS_NO_CAPTURE);
  return allocate(MEMORY, bytes, (char **)start);
}

CUresult cuMemAllocHost_v2(void **start, size_t bytes) {
  ENTER(NEEDS_NO_CAPTURE);
  return allocate(PINNED, bytes, (char **)start);
}

CUresult cuMemFree_v2(CUdeviceptr start) {
  ENTER(NEEDS_NO_CAPTURE);
  return release(MEMORY, (char *)start);
}

CUresult cuMemFreeHost(void *start) {
  ENTER(NEEDS_NO_CAPTURE);
  return release(PINNED, start);
}

static CUresult copy(Kind target_kind, char *target, Kind source_kind, char *source, size_t bytes, CUstream stream) {
  REQUIRE(target + bytes <= source || source + bytes <= target, INVALID_VALUE, "a copy's ranges overlap");
  const Operation operation = {
    COPY, .target = target, .source = source, .target_kind = target_kind, .source_kind = source_kind, .bytes = bytes};
  return enqueue(stream, &operation);
}

CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr target, const void *source, size_t bytes, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  return copy(MEMORY, (char *)target, PINNED, (char *)source, bytes, stream);
}

CUresult cuMemcpyDtoHAsync_v2(void *target, CUdeviceptr source, size_t bytes, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  return copy(PINNED, target, MEMORY, (char *)source, bytes, stream);
}

CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr target, CUdeviceptr source, size_t bytes, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  return copy(MEMORY, (char *)target, MEMORY, (char *)source, bytes, stream);
}

CUresult cuMemsetD8Async(CUdeviceptr target, unsigned char byte, size_t bytes, CUstream stream) {
  ENTER(NEEDS_CONTEXT);
  return enqueue(stream, &(Operation){FILL, .target = (char *)target, .target_kind = MEMORY, .bytes = bytes, .byte = byte});
}
