// read-memory BYTES THREADS: prints the milliseconds that the threads take to read that many bytes between them.
// Processors differ in how many streams they read fastest, so it is the median time of the best count.
#define _GNU_SOURCE
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

typedef int Line __attribute__((vector_size(64)));

enum { STREAM_COUNTS = 4, PASSES = 3, LINES_AHEAD = 16, HUGE_PAGE = 2 << 20 };

static Line *lines;
static long lines_per_thread, threads;
static atomic_long arrivals;
static double times[STREAM_COUNTS][PASSES];
static volatile int sink;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return 1e3 * time.tv_sec + 1e-6 * time.tv_nsec;
}

static void meet(long *meetings) {
  ++*meetings;
  ++arrivals;
  while (arrivals < *meetings * threads) continue;
}

static void read_streams(const Line *first, long streams) {
  long length = lines_per_thread / streams;
  Line sum = {0};
  for (const Line *line = first; line < first + length; line++) {
    for (long stream = 0; stream < streams; stream++) {
      __builtin_prefetch(line + stream * length + LINES_AHEAD);
      sum ^= line[stream * length];
    }
  }
  for (int lane = 0; lane < 16; lane++) sink ^= sum[lane];
}

static void *work(void *argument) {
  long thread = (long)argument, meetings = 0;
  Line *first = lines + thread * lines_per_thread;
  memset(first, 1, lines_per_thread * sizeof(Line));
  for (int pass = 0; pass < PASSES; pass++) {
    for (int power = 0; power < STREAM_COUNTS; power++) {
      meet(&meetings);
      double start = now();
      read_streams(first, 1 << power);
      meet(&meetings);
      if (thread == 0) times[power][pass] = now() - start;
    }
  }
  return NULL;
}

static int compare(const void *x, const void *y) {
  return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y);
}

int main(int count, char **arguments) {
  if (count != 3 || (threads = atol(arguments[2])) < 1) return 2;
  long bytes = atol(arguments[1]), room = (bytes / HUGE_PAGE + 2) * HUGE_PAGE;
  lines_per_thread = bytes / sizeof(Line) / threads;
  if (!(lines = aligned_alloc(HUGE_PAGE, room))) return 1;
#ifdef MADV_HUGEPAGE
  madvise(lines, room, MADV_HUGEPAGE);
#endif
  pthread_t helper;
  for (long thread = 1; thread < threads; thread++) {
    if (pthread_create(&helper, NULL, work, (void *)thread)) return 1;
  }
  work(0);

  double best = 1e300;
  for (int power = 0; power < STREAM_COUNTS; power++) {
    qsort(times[power], PASSES, sizeof(double), compare);
    if (times[power][PASSES / 2] < best) best = times[power][PASSES / 2];
  }
  printf("%g\n", best);
}
