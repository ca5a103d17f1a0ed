// What every call goes through, and the functions by which tests watch and steer the stand-in.
#include "stand-in.h"
#include <stdarg.h>

Settings settings = {.gpu_count = 1, .architectures = {90, 90}, .memory_bytes = 8l << 30, .ptx_version = 99, .busy_queries = 1};
Object *live_objects;

typedef struct {
  char function[48];
  int count, failing_call;
  CUresult failure;
} Calls;

static Calls calls[64];
static const char *present_function;
static bool is_initialised;
static CUresult explained;
static char explanation[512], first_misuse[600];

static Calls *calls_of(const char *function) {
  Calls *entry = calls;
  while (entry->function[0] && strcmp(entry->function, function) != 0) entry++;
  if (!entry->function[0]) snprintf(entry->function, sizeof entry->function, "%s", function);
  return entry;
}

CUresult enter(const char *function, Needs needs) {
  Calls *entry = calls_of(present_function = function);
  if (++entry->count == entry->failing_call) return refuse(entry->failure, "as the test asked");
  REQUIRE(needs < NEEDS_INIT || is_initialised, NOT_INITIALIZED, "cuInit has not been called");
  if (needs < NEEDS_CONTEXT) return CUDA_SUCCESS;
  REQUIRE(current_context() && current_context()->references > 0, INVALID_CONTEXT, "no context is current");
  is_capture_spoilt |= needs == NEEDS_NO_CAPTURE && capturing;
  REQUIRE(needs != NEEDS_NO_CAPTURE || !capturing, STREAM_CAPTURE_UNSUPPORTED, "a stream is being captured");
  return current_context()->fault;
}

#define EXPLAIN() \
  va_list values; \
  va_start(values, format); \
  vsnprintf(explanation, sizeof explanation, format, values); \
  va_end(values)

CUresult refuse(CUresult status, const char *format, ...) {
  EXPLAIN();
  return explained = status;
}

CUresult misuse(CUresult status, const char *format, ...) {
  EXPLAIN();
  if (!first_misuse[0]) snprintf(first_misuse, sizeof first_misuse, "%s: %s", present_function, explanation);
  return explained = status;
}

void *create(Kind kind) {
  Object *object = calloc(1, sizeof *object);
  object->kind = kind, object->is_live = true, object->context = current_context(), object->next_live = live_objects;
  return live_objects = object;
}

void destroy(Object *object) {
  Object **link = &live_objects;
  while (*link != object) link = &(*link)->next_live;
  *link = object->next_live;
  object->is_live = false;
}

CUresult check_handle(const Object *object, Kind kind) {
  REQUIRE(object && object->kind == kind, INVALID_HANDLE, "a handle is of the wrong kind");
  REQUIRE(object->is_live, INVALID_HANDLE, "a handle is used after it was destroyed");
  REQUIRE(object->context == current_context(), INVALID_CONTEXT, "a handle is from another context");
  return CUDA_SUCCESS;
}

CUresult cuInit(unsigned flags) {
  ENTER(NEEDS_NOTHING);
  REQUIRE(flags == 0, INVALID_VALUE, "the flags must be 0");
  if (settings.gpu_count == 0) return CUDA_ERROR_NO_DEVICE;
  is_initialised = true;
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult status, const char **name) {
  *name = NULL;
#define NAME(error, value) if (status == value) *name = "CUDA_ERROR_" #error;
  EACH_ERROR(NAME)
  return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult status, const char **meaning) {
  TRY(cuGetErrorName(status, meaning));
  *meaning = status == explained ? explanation : "from the stand-in";
  return CUDA_SUCCESS;
}

// `setting` is a position in `Settings`.
void stand_in_set(int setting, long value) { ((long *)&settings)[setting] = value; }

int stand_in_count(const char *function) { return calls_of(function)->count; }

// Makes one call fail, after `spared` more have not.
void stand_in_fail(const char *function, CUresult status, int spared) {
  Calls *entry = calls_of(function);
  entry->failing_call = entry->count + spared + 1, entry->failure = status;
}

// The first since this was last called, or an empty string.
const char *stand_in_misuse(void) {
  static char given[sizeof first_misuse];
  strcpy(given, first_misuse);
  first_misuse[0] = 0;
  return given;
}
