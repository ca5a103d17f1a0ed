// Streams, events and graphs: all that is put off, and the doing of it.
#include "stand-in.h"
#include <time.h>

__thread Object *capturing;
__thread bool is_capture_spoilt;

static void append(Queue *queue, const Operation *operation) {
  queue->operations = realloc(queue->operations, (queue->count + 1) * sizeof *operation);
  queue->operations[queue->count++] = *operation;
}

static CUresult check_launch(const Operation *launch) {
  TRY(check_handle(launch->object, FUNCTION));
  const char *parameters = launch->object->kernel->parameters;
  for (int at = 0; parameters[at]; at++) {
    if (parameters[at] == 's') continue;
    TRY(check_range((void *)launch->arguments[at], 0, MEMORY));
    REQUIRE(launch->arguments[at] % 16 == 0, INVALID_VALUE, "binding %d is misaligned", at);
  }
  return CUDA_SUCCESS;
}

// Once when it is enqueued, and again when it is done, by when what it uses may have been freed.
static CUresult check_operation(const Operation *operation) {
  if (operation->kind == LAUNCH) return check_launch(operation);
  if (operation->kind == MARK) return CUDA_SUCCESS;
  if (operation->kind == COPY) TRY(check_range(operation->source, operation->bytes, operation->source_kind));
  return check_range(operation->target, operation->bytes, operation->target_kind);
}

CUresult enqueue(CUstream handle, const Operation *operation) {
  TAKE(stream, handle, STREAM);
  TRY(check_operation(operation));
  append(stream == capturing ? &stream->captured : &stream->queue, operation);
  return CUDA_SUCCESS;
}

// A pointer that is only read is __restrict__, so it may equal one that is written only if its tensor is empty. In that
// case nothing can depend on what it points to, so the kernel is given poison instead.
static CUresult perform_launch(Operation *launch) {
  const char *parameters = launch->object->kernel->parameters;
  void *arguments[MOST_PARAMETERS], *poison = poisoned_vector();
  for (int at = 0; parameters[at]; at++) {
    arguments[at] = &launch->arguments[at];
    for (int other = 0; parameters[at] == 'r' && parameters[other]; other++) {
      if (parameters[other] == 'w' && launch->arguments[other] == launch->arguments[at]) arguments[at] = &poison;
    }
  }
  return run_grid(launch->object->kernel, launch->blocks, launch->threads, arguments);
}

static CUresult perform(Operation *operation) {
  TRY(check_operation(operation));
  if (operation->kind == COPY) memcpy(operation->target, operation->source, operation->bytes);
  if (operation->kind == FILL) memset(operation->target, operation->byte, operation->bytes);
  if (operation->kind == MARK) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    operation->object->time = now.tv_sec * 1e3 + now.tv_nsec / 1e6;
    operation->object->marks_to_come--;
  }
  return operation->kind == LAUNCH ? perform_launch(operation) : CUDA_SUCCESS;
}

// Does no more than it must for `event` to have passed, or without one, everything.
static CUresult advance(Object *stream, const Object *event) {
  Queue *queue = &stream->queue;
  size_t done = 0;
  while (done < queue->count && !stream->context->fault && (!event || event->marks_to_come > 0))
    stream->context->fault = perform(&queue->operations[done++]);
  queue->count -= done;
  if (done > 0) memmove(queue->operations, queue->operations + done, queue->count * sizeof(Operation));
  return stream->context->fault;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  ENTER(NEEDS_CONTEXT);
  REQUIRE(flags == CU_STREAM_NON_BLOCKING, INVALID_VALUE, "others' work on the default stream would spoil this one's captures");
  *stream = create(STREAM);
  return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream handle) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(stream, handle, STREAM);
  return advance(stream, NULL);
}

CUresult cuStreamDestroy_v2(CUstream handle) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(stream, handle, STREAM);
  advance(stream, NULL);
  free(stream->queue.operations);
  destroy(stream);
  return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent *result, unsigned flags) {
  ENTER(NEEDS_CONTEXT);
  Object *event = create(EVENT);
  event->is_timed = !(flags & CU_EVENT_DISABLE_TIMING);
  *result = (CUevent)event;
  return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent handle, CUstream stream) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(event, handle, EVENT);
  TRY(enqueue(stream, &(Operation){MARK, event}));
  event->owner = (Object *)stream, event->marks_to_come++, event->queries = 0;
  return CUDA_SUCCESS;
}

CUresult cuEventQuery(CUevent handle) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(event, handle, EVENT);
  if (event->marks_to_come == 0) return CUDA_SUCCESS;
  return event->queries++ < settings.busy_queries ? CUDA_ERROR_NOT_READY : advance(event->owner, event);
}

CUresult cuEventElapsedTime(float *milliseconds, CUevent first, CUevent second) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(start, first, EVENT);
  TAKE(end, second, EVENT);
  REQUIRE(start->is_timed && end->is_timed && start->owner && end->owner, INVALID_HANDLE, "an event has no time");
  REQUIRE(start->marks_to_come + end->marks_to_come == 0, NOT_READY, "an event has not passed");
  *milliseconds = end->time - start->time;
  return CUDA_SUCCESS;
}

CUresult cuEventDestroy_v2(CUevent handle) {
  ENTER(NEEDS_CONTEXT);
  TAKE(event, handle, EVENT);
  destroy(event);
  return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture_v2(CUstream handle, CUstreamCaptureMode mode) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(stream, handle, STREAM);
  const bool is_local = mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL || mode == CU_STREAM_CAPTURE_MODE_RELAXED;
  REQUIRE(is_local, INVALID_VALUE, "a global capture would make other threads' calls fail");
  capturing = stream, is_capture_spoilt = false, stream->captured = (Queue){0};
  return CUDA_SUCCESS;
}

// The capture ends even if this fails.
CUresult cuStreamEndCapture(CUstream handle, CUgraph *result) {
  const Object *captured = capturing;
  capturing = NULL, *result = NULL;
  ENTER(NEEDS_CONTEXT);
  TAKE(stream, handle, STREAM);
  REQUIRE(stream == captured, ILLEGAL_STATE, "the stream is not being captured");
  if (is_capture_spoilt) return CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
  Object *graph = create(GRAPH);
  graph->queue = stream->captured;
  *result = (CUgraph)graph;
  return CUDA_SUCCESS;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *result, CUgraph handle, unsigned long long flags) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(graph, handle, GRAPH);
  REQUIRE(flags == 0, INVALID_VALUE, "the stand-in has no such flags");
  Object *executable = create(EXECUTABLE);
  for (size_t at = 0; at < graph->queue.count; at++) append(&executable->queue, &graph->queue.operations[at]);
  *result = (CUgraphExec)executable;
  return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec handle, CUstream stream) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(executable, handle, EXECUTABLE);
  for (size_t at = 0; at < executable->queue.count; at++) TRY(enqueue(stream, &executable->queue.operations[at]));
  return CUDA_SUCCESS;
}

static CUresult destroy_graph(void *handle, Kind kind) {
  TAKE(graph, handle, kind);
  free(graph->queue.operations);
  destroy(graph);
  return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph graph) {
  ENTER(NEEDS_CONTEXT);
  return destroy_graph(graph, GRAPH);
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
  ENTER(NEEDS_NO_CAPTURE);
  return destroy_graph(executable, EXECUTABLE);
}
