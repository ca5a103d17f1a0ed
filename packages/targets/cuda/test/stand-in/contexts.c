// GPUs, their primary contexts, and each thread's stack of current ones.
#include "stand-in.h"

enum { DEEPEST = 16 };

static Context contexts[2];
static __thread Context *stack[DEEPEST];
static __thread int depth;

Context *current_context(void) { return depth > 0 ? stack[depth - 1] : NULL; }

long current_architecture(void) { return settings.architectures[current_context() - contexts]; }

// A CUdevice need not be its ordinal, so here it isn't.
enum { FIRST_DEVICE = 100 };

#define TAKE_DEVICE() \
  ENTER(NEEDS_INIT); \
  const int ordinal = device - FIRST_DEVICE; \
  REQUIRE(ordinal >= 0 && ordinal < settings.gpu_count, INVALID_DEVICE, "there is no device %d", device)

CUresult cuDriverGetVersion(int *version) {
  ENTER(NEEDS_NOTHING);
  *version = (settings.ptx_version / 10 + 4) * 1000 + settings.ptx_version % 10 * 10;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count) {
  ENTER(NEEDS_INIT);
  *count = settings.gpu_count;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *result, int wanted) {
  const CUdevice device = *result = FIRST_DEVICE + wanted;
  TAKE_DEVICE();
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int length, CUdevice device) {
  TAKE_DEVICE();
  snprintf(name, length, "Stand-in %d", ordinal);
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  TAKE_DEVICE();
  const bool is_major = attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
  REQUIRE(is_major || attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, INVALID_VALUE, "no attribute %d", attribute);
  *value = is_major ? settings.architectures[ordinal] / 10 : settings.architectures[ordinal] % 10;
  return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice device) {
  TAKE_DEVICE();
  *bytes = settings.memory_bytes;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  TAKE_DEVICE();
  contexts[ordinal].references++;
  *context = (CUcontext)&contexts[ordinal];
  return CUDA_SUCCESS;
}

// The last release forgives a fault, as CUDA does not, so that one bad kernel fails only its own test.
CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device) {
  TAKE_DEVICE();
  Context *context = &contexts[ordinal];
  REQUIRE(context->references > 0, INVALID_CONTEXT, "the context is released more often than it was retained");
  if (--context->references > 0) return CUDA_SUCCESS;
  int left = 0;
  for (Object *object = live_objects; object; object = object->next_live) {
    if (object->context == context) left++, destroy(object);
  }
  const bool has_failed = context->fault != CUDA_SUCCESS;
  context->fault = CUDA_SUCCESS;
  REQUIRE(left == 0 || has_failed, ILLEGAL_STATE, "%d things were never freed", left);
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent_v2(CUcontext handle) {
  ENTER(NEEDS_INIT);
  Context *context = (Context *)handle;
  REQUIRE((context == contexts || context == contexts + 1) && context->references > 0, INVALID_CONTEXT, "no such context");
  REQUIRE(depth < DEEPEST, ILLEGAL_STATE, "contexts are pushed and not popped");
  stack[depth++] = context;
  return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent_v2(CUcontext *context) {
  ENTER(NEEDS_INIT);
  REQUIRE(depth > 0, INVALID_CONTEXT, "no context is current");
  *context = (CUcontext)stack[--depth];
  return CUDA_SUCCESS;
}

// Objects, references to contexts, and current contexts.
int stand_in_held(void) {
  int count = contexts[0].references + contexts[1].references + depth;
  for (const Object *object = live_objects; object; object = object->next_live) count++;
  return count;
}
