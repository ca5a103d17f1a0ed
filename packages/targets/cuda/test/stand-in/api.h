// The types and constants of the CUDA driver API that the stand-in uses. With -DREAL_HEADER it takes cuda.h's instead,
// and the compiler then checks each function against NVIDIA's declaration.
#pragma once
#include <stddef.h>

#ifdef REAL_HEADER
#include <cuda.h>
#undef cuEventElapsedTime
#else
typedef int CUresult, CUdevice, CUdevice_attribute, CUjit_option, CUstreamCaptureMode;
typedef unsigned long long CUdeviceptr;
typedef void *CUcontext, *CUmodule, *CUfunction, *CUstream, *CUevent, *CUgraph, *CUgraphExec;

enum {
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
  CU_JIT_ERROR_LOG_BUFFER = 5,
  CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
  CU_STREAM_NON_BLOCKING = 1,
  CU_STREAM_CAPTURE_MODE_THREAD_LOCAL = 1,
  CU_STREAM_CAPTURE_MODE_RELAXED = 2,
  CU_EVENT_DISABLE_TIMING = 2,
  CUDA_SUCCESS = 0,
};
#endif

#define EACH_ERROR(X) \
  X(INVALID_VALUE, 1) X(OUT_OF_MEMORY, 2) X(NOT_INITIALIZED, 3) X(STUB_LIBRARY, 34) X(DEVICE_UNAVAILABLE, 46) \
  X(NO_DEVICE, 100) X(INVALID_DEVICE, 101) X(INVALID_CONTEXT, 201) X(INVALID_PTX, 218) X(UNSUPPORTED_PTX_VERSION, 222) \
  X(INVALID_HANDLE, 400) X(ILLEGAL_STATE, 401) X(NOT_FOUND, 500) X(NOT_READY, 600) X(ILLEGAL_ADDRESS, 700) \
  X(LAUNCH_OUT_OF_RESOURCES, 701) X(ILLEGAL_INSTRUCTION, 715) X(MISALIGNED_ADDRESS, 716) X(LAUNCH_FAILED, 719) \
  X(SYSTEM_DRIVER_MISMATCH, 803) X(STREAM_CAPTURE_UNSUPPORTED, 900) X(STREAM_CAPTURE_INVALIDATED, 901)

#ifdef REAL_HEADER
#define DECLARE(name, value) _Static_assert(CUDA_ERROR_##name == value, #name);
#else
#define DECLARE(name, value) enum { CUDA_ERROR_##name = value };
#endif
EACH_ERROR(DECLARE)
