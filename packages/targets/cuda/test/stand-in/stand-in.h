// A stand-in for libcuda, which runs kernels that were built for the CPU. It is as strict as the API's documentation, and as
// late as that allows: a stream does nothing until it is waited for. One thread may use it at a time.
#pragma once
#define _GNU_SOURCE
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "../headers/machine.h"
#include "api.h"

// CUDA takes 4 KiB of parameters, which is this many pointers.
enum { MOST_PARAMETERS = 512, MOST_THREADS = 1024 };

typedef enum { MEMORY, PINNED, MODULE, FUNCTION, STREAM, EVENT, GRAPH, EXECUTABLE } Kind;

// A GPU's primary context.
typedef struct {
  int references;
  // After a kernel's fault, every call gives this.
  CUresult fault;
} Context;

typedef struct Object Object;

typedef struct {
  enum { LAUNCH, COPY, FILL, MARK } kind;
  // The function that is launched, or the event that is marked.
  Object *object;
  unsigned blocks, threads;
  unsigned long long arguments[MOST_PARAMETERS];
  char *target, *source;
  Kind target_kind, source_kind;
  size_t bytes;
  int byte;
} Operation;

typedef struct {
  Operation *operations;
  size_t count;
} Queue;

// What a handle points to. It outlives its destruction, so that a stale handle is recognised.
struct Object {
  Kind kind;
  bool is_live;
  Context *context;
  // A function's module, or the stream that an event was last recorded in.
  Object *owner;
  Object *next_live;
  union {
    struct { char *start; size_t bytes; };
    struct { void *library; };
    struct { const Kernel *kernel; };
    struct { Queue queue, captured; };
    struct { bool is_timed; int marks_to_come, queries; double time; };
  };
};

// What tests can change, by `stand_in_set`. Versions and architectures are in tenths: 86 is sm_86.
typedef struct {
  long gpu_count, architectures[2], memory_bytes, ptx_version, busy_queries;
} Settings;

extern Settings settings;
extern Object *live_objects;
// The stream that this thread is capturing, and whether a call has spoilt that.
extern __thread Object *capturing;
extern __thread bool is_capture_spoilt;

typedef enum { NEEDS_NOTHING, NEEDS_INIT, NEEDS_CONTEXT, NEEDS_NO_CAPTURE } Needs;

// Starts each function of the API: counts the call, checks what it needs, and fails if a test has asked for that.
#define ENTER(needs) TRY(enter(__func__, needs))
#define TRY(call) do { CUresult status_ = (call); if (status_ != CUDA_SUCCESS) return status_; } while (0)
#define REQUIRE(condition, error, ...) do { if (!(condition)) return misuse(CUDA_ERROR_##error, __VA_ARGS__); } while (0)
#define TAKE(name, handle, kind) Object *name = (Object *)(handle); TRY(check_handle(name, kind))

CUresult enter(const char *function, Needs needs);
// Both give `status`, which cuGetErrorString then explains. A misuse is also kept for `stand_in_misuse`.
CUresult refuse(CUresult status, const char *format, ...);
CUresult misuse(CUresult status, const char *format, ...);
Context *current_context(void);
long current_architecture(void);

void *create(Kind kind);
void destroy(Object *object);
CUresult check_handle(const Object *object, Kind kind);
CUresult check_range(const void *start, size_t bytes, Kind kind);
// Sixteen bytes, after which no more can be read.
void *poisoned_vector(void);
CUresult enqueue(CUstream stream, const Operation *operation);
CUresult run_grid(const Kernel *kernel, unsigned blocks, unsigned threads, void **arguments);
