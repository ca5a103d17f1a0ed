// Serves a module's shared library over standard input and output, so that an emulator can run it: see emulator.ts.
// Usage: host THREADS LIBRARY_SIZE. The input is the library, and then requests until it ends.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { RESERVE, WRITE, REPLAY, READ };

/* The bytes of a write or a replay follow it. Only a read is answered, with its bytes and then one more. */
typedef struct {
  uint32_t kind, address, size;
} Request;

static void require(int holds, const char *fault) {
  if (holds) return;
  fprintf(stderr, "%s\n", fault);
  exit(1);
}

static void *load(size_t size) {
  char *bytes = malloc(size), path[32];
  FILE *file = fdopen(memfd_create("kernels", 0), "w");
  require(bytes && file && fread(bytes, size, 1, stdin) && fwrite(bytes, size, 1, file) && !fflush(file), "cannot store the library");
  sprintf(path, "/proc/self/fd/%d", fileno(file));
  void *library = dlopen(path, RTLD_NOW);
  require(library != NULL, dlerror());
  return library;
}

int main(int count, char **arguments) {
  require(count == 3, "usage: host THREADS LIBRARY_SIZE");
  void *library = load(atol(arguments[2]));
  int (*open)(int) = dlsym(library, "weft_open");
  int (*reserve)(size_t) = dlsym(library, "weft_reserve");
  void (*write)(size_t, const void *, size_t) = dlsym(library, "weft_write");
  void (*read)(size_t, void *, size_t) = dlsym(library, "weft_read");
  void (*replay)(const void *, size_t) = dlsym(library, "weft_replay");
  require(open(atoi(arguments[1])) == 0, "cannot get the memory and threads for a model");

  for (Request request; fread(&request, sizeof request, 1, stdin) == 1;) {
    size_t size = request.size;
    char *bytes = calloc(size + 1, 1);
    require(bytes != NULL, "out of memory");
    if (request.kind == WRITE || request.kind == REPLAY) require(fread(bytes, 1, size, stdin) == size, "a request is cut short");
    switch (request.kind) {
      case RESERVE:
        require(reserve(request.address) == 0, "out of memory");
        break;
      case WRITE:
        write(request.address, bytes, size);
        break;
      case REPLAY:
        replay(bytes, size / sizeof(uint32_t));
        break;
      case READ:
        read(request.address, bytes, size);
        fwrite(bytes, 1, size + 1, stdout);
        fflush(stdout);
    }
    free(bytes);
  }
}
