// Runs a grid on the calling thread, with a fiber for each of a block's threads. A thread runs on until it must wait, and a
// wave until it meets a barrier, in an order that no kernel would count on. So a missing barrier gives wrong results.
#include "stand-in.h"
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

// Each stack is a little further from the last than a power of two, so that their tops don't share lines of the cache.
enum { STACK_BYTES = 1 << 20, STAGGER = 192 };

typedef enum { UNSTARTED, AT_BARRIER, AT_EXCHANGE, RETURNED } State;

typedef struct {
  // swapcontext makes a system call, so it only starts a fiber, and jumps do the rest.
  jmp_buf start, resume;
  State state;
  int line;
} Fiber;

static Fiber fibers[MOST_THREADS];
static unsigned fiber_count;
static jmp_buf scheduler, abandon;
static Machine machine;
static const Kernel *kernel;
static void **arguments;
static CUresult failure;
static __thread bool is_running;
static struct sigaction earlier_handler;

// The lanes bring words to one of these, while they may still be reading the other.
static LaneWords exchanges[2][MOST_LANES];
static int filling;

static void fail(int status, const char *fault, int line) {
  failure = refuse(status, "%s, at line %d, in thread %u of block %u", fault, line, machine.thread, machine.block);
  _longjmp(abandon, 1);
}

static void wait_as(State state, int line) {
  Fiber *fiber = &fibers[machine.thread];
  fiber->state = state, fiber->line = line;
  if (!_setjmp(fiber->resume)) _longjmp(scheduler, 1);
}

static void barrier(int line) { wait_as(AT_BARRIER, line); }

static const LaneWords *gather(const LaneWords words, int line) {
  memcpy(exchanges[filling][machine.thread % kernel->lanes], words, sizeof(LaneWords));
  wait_as(AT_EXCHANGE, line);
  return exchanges[!filling];
}

static void fiber_main(void) {
  if (!_setjmp(fibers[fiber_count].start)) _longjmp(scheduler, 1);
  kernel->call(arguments);
  fibers[machine.thread].state = RETURNED, fibers[machine.thread].line = 0;
  _longjmp(scheduler, 1);
}

static void add_fiber(void) {
  ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  context.uc_stack.ss_size = STACK_BYTES - fiber_count % 256 * STAGGER;
  context.uc_link = NULL;
  if (context.uc_stack.ss_sp == MAP_FAILED) fail(CUDA_ERROR_LAUNCH_FAILED, "there is no room for a stack", 0);
  makecontext(&context, fiber_main, 0);
  if (!_setjmp(scheduler)) setcontext(&context);
  fiber_count++;
}

static void run_thread(unsigned thread) {
  Fiber *fiber = &fibers[machine.thread = thread];
  if (!_setjmp(scheduler)) _longjmp(fiber->state == UNSTARTED ? fiber->start : fiber->resume, 1);
}

// Where the threads from `first` up to `end`, by steps, have all stopped.
static State meeting_of(unsigned first, unsigned end, unsigned step) {
  for (unsigned thread = first; thread < end; thread += step) {
    if (fibers[thread].state == fibers[first].state && fibers[thread].line == fibers[first].line) continue;
    const Fiber *waiting = &fibers[machine.thread = fibers[first].state == RETURNED ? thread : first];
    const bool is_barrier = waiting->state == AT_BARRIER;
    fail(CUDA_ERROR_LAUNCH_FAILED, is_barrier ? "only some threads reach a barrier" : "only some lanes reach a shuffle or mma", waiting->line);
  }
  return fibers[first].state;
}

static void run_wave(unsigned first) {
  const unsigned lanes = kernel->lanes, end = first + lanes < machine.threads ? first + lanes : machine.threads;
  do {
    filling = !filling;
    // A lane that the block doesn't have gives poison.
    memset(exchanges[filling] + (end - first), 0xff, (first + lanes - end) * sizeof(LaneWords));
    for (unsigned turn = 0; turn < lanes; turn++) {
      const unsigned thread = first + (turn * 11 + machine.block + 5) % lanes;
      if (thread < end) run_thread(thread);
    }
  } while (meeting_of(first, end, 1) == AT_EXCHANGE);
}

static void run_block(void) {
  const unsigned waves = (machine.threads + kernel->lanes - 1) / kernel->lanes;
  memset(kernel->shared, 0xff, kernel->shared_end - kernel->shared);
  for (unsigned thread = 0; thread < machine.threads; thread++) fibers[thread].state = UNSTARTED;
  do {
    for (unsigned turn = 0; turn < waves; turn++) run_wave((machine.block % 2 ? turn : waves - 1 - turn) * kernel->lanes);
  } while (meeting_of(0, machine.threads, kernel->lanes) == AT_BARRIER);
}

// Another thread's fault happens again, and goes to the handler that it should have had.
static void on_stray_access(int signal) {
  if (is_running) fail(CUDA_ERROR_ILLEGAL_ADDRESS, "an access is outside every allocation", 0);
  sigaction(signal, &earlier_handler, NULL);
}

CUresult run_grid(const Kernel *launched, unsigned blocks, unsigned threads, void **given) {
  machine = (Machine){.threads = threads, .barrier = barrier, .gather = gather, .fail = fail};
  kernel = launched, arguments = given, failure = CUDA_SUCCESS, is_running = true;
  *kernel->machine = &machine;
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_stray_access, .sa_flags = SA_NODEFER}, &earlier_handler);
  if (!_setjmp(abandon)) {
    while (fiber_count < threads) add_fiber();
    for (machine.block = blocks; machine.block-- > 0;) run_block();
  }
  sigaction(SIGSEGV, &earlier_handler, NULL);
  is_running = false;
  return failure;
}
