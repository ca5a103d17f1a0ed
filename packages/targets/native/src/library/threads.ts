// The C that starts threads, and lets one wait for another.

export const THREADS = String.raw`
/* A word that one thread waits on. Each has cache lines of its own, in the pairs that processors fetch. */
typedef struct {
  _Alignas(128) _Atomic uint64_t value;
  atomic_bool is_slept_on;
  pthread_mutex_t mutex;
  pthread_cond_t changed;
} Signal;

/* Ends the waits for work. */
static _Alignas(128) atomic_bool is_closing;
/* Has what is left of the work skipped. */
static atomic_bool is_stopping;

/* Bridges the serial work between two dispatches, and between two calls in a loop. Waking a sleeper takes a quarter of it. */
#define SPIN_NANOSECONDS 200000

/* Kernels keep their arrays in scratch memory, but macOS gives a thread only 512 KiB, and musl 128. */
#define STACK_SIZE ((size_t)8 << 20)

static void init_signal(Signal *signal) {
  pthread_mutex_init(&signal->mutex, NULL);
  pthread_cond_init(&signal->changed, NULL);
}

/* A signal's value is the work that is left. */
typedef enum { HAS_WORK, IS_DONE } Condition;

static bool holds(Signal *signal, Condition condition) {
  return condition == IS_DONE ? signal->value == 0 : signal->value != 0 || is_closing;
}

static void sleep_until(Signal *signal, Condition condition) {
  pthread_mutex_lock(&signal->mutex);
  signal->is_slept_on = true;
  while (!holds(signal, condition)) pthread_cond_wait(&signal->changed, &signal->mutex);
  signal->is_slept_on = false;
  pthread_mutex_unlock(&signal->mutex);
}

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void spin_until(Signal *signal, Condition condition) {
  int64_t deadline = 0;
  for (unsigned spins = 1; !holds(signal, condition); spins++) {
    RELAX();
    if (spins % 64 != 0) continue;
    int64_t now = nanoseconds();
    if (deadline == 0) deadline = now + SPIN_NANOSECONDS;
    else if (now > deadline) sleep_until(signal, condition);
  }
}

/* Call after changing the value. Either this sees the sleeper's flag, or the sleeper sees the change. */
static void wake(Signal *signal) {
  if (!signal->is_slept_on) return;
  pthread_mutex_lock(&signal->mutex);
  pthread_mutex_unlock(&signal->mutex);
  pthread_cond_signal(&signal->changed);
}

/* The thread takes none of the process's signals. */
static int start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
  pthread_attr_t attributes;
  sigset_t blocked, before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  sigdelset(&blocked, SIGBUS);
  sigdelset(&blocked, SIGILL);
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  int error = pthread_create(thread, &attributes, run, argument);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return error;
}
`;
