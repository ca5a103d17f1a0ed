// Modules and launches. An image is text that starts as PTX does, and then names a library:
//
//   .version 9.2
//   .target sm_80
//   .needs 7.0       the version that its instructions would need
//   .library PATH
#include "stand-in.h"
#include <dlfcn.h>

CUresult cuModuleLoadDataEx(CUmodule *result, const void *image, unsigned count, CUjit_option *options, void **values) {
  ENTER(NEEDS_NO_CAPTURE);
  char *log = NULL, path[4096];
  size_t log_bytes = 0;
  for (unsigned at = 0; at < count; at++) {
    if (options[at] == CU_JIT_ERROR_LOG_BUFFER) log = values[at];
    else if (options[at] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES) log_bytes = (size_t)values[at];
    else return misuse(CUDA_ERROR_INVALID_VALUE, "there is no option %d", options[at]);
  }
#define REJECT_IF(condition, error, ...) \
  if (condition) return snprintf(log, log_bytes, __VA_ARGS__), refuse(CUDA_ERROR_##error, "the JIT failed")

  int major, minor, architecture, needed_major, needed_minor;
  const char *form = ".version %d.%d .target sm_%d%*[af\n] .needs %d.%d .library %4095[^\n]";
  const int found = sscanf(image, form, &major, &minor, &architecture, &needed_major, &needed_minor, path);
  REJECT_IF(found != 6, INVALID_PTX, "line %d; fatal: not a build for the CPU\n", found / 2 + 1);
  const int version = 10 * major + minor;
  REJECT_IF(version > settings.ptx_version, UNSUPPORTED_PTX_VERSION, "fatal: unsupported .version %d.%d\n", major, minor);
  REJECT_IF(version < 10 * needed_major + needed_minor, INVALID_PTX, "error: an instruction needs .version %d.%d\n", needed_major, needed_minor);
  REJECT_IF(architecture > current_architecture(), INVALID_PTX, "fatal: sm_%d is later than this GPU\n", architecture);
  void *library = dlopen(path, RTLD_NOW);
  REJECT_IF(!library, INVALID_PTX, "%s\n", dlerror());
  Object *module = create(MODULE);
  module->library = library;
  *result = (CUmodule)module;
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule handle) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(module, handle, MODULE);
  for (Object *object = live_objects; object; object = object->next_live) {
    if (object->owner == module) destroy(object);
  }
  dlclose(module->library);
  destroy(module);
  return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction *result, CUmodule handle, const char *name) {
  ENTER(NEEDS_NO_CAPTURE);
  TAKE(module, handle, MODULE);
  char symbol[1024];
  snprintf(symbol, sizeof symbol, "kernel_%s", name);
  const Kernel *kernel = dlsym(module->library, symbol);
  if (!kernel) return refuse(CUDA_ERROR_NOT_FOUND, "there is no kernel %s", name);
  Object *function = create(FUNCTION);
  function->owner = module, function->kernel = kernel;
  *result = (CUfunction)function;
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction handle, unsigned blocks, unsigned grid_y, unsigned grid_z, unsigned threads, unsigned block_y,
                        unsigned block_z, unsigned shared_bytes, CUstream stream, void **arguments, void **extra) {
  ENTER(NEEDS_CONTEXT);
  TAKE(function, handle, FUNCTION);
  const char *parameters = function->kernel->parameters;
  REQUIRE(blocks > 0 && blocks < 1u << 31, INVALID_VALUE, "a grid has %u blocks", blocks);
  REQUIRE(threads > 0 && threads <= MOST_THREADS, INVALID_VALUE, "a block has %u threads", threads);
  const bool is_plain = grid_y == 1 && grid_z == 1 && block_y == 1 && block_z == 1 && shared_bytes == 0 && !extra;
  REQUIRE(is_plain && strlen(parameters) <= MOST_PARAMETERS && !strchr(parameters, '?'), INVALID_VALUE, "the stand-in has no such launch");
  Operation launch = {LAUNCH, function, blocks, threads};
  for (int at = 0; parameters[at]; at++) memcpy(&launch.arguments[at], arguments[at], parameters[at] == 's' ? 4 : 8);
  return enqueue(stream, &launch);
}
