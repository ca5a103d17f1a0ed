// The C that opens and closes a model, and runs tables while the caller does something else.

export const LIFETIME = String.raw`
/* The deputy coordinates in the caller's place. It never spins, since the caller needs its core between tables. */
static struct {
  bool is_started;
  pthread_t thread;
  /* The words of its table, for the deputy to wait on and for the caller. */
  Signal given, unfinished;
  uint32_t *table;
  /* It writes a byte here after each table. */
  int descriptor;
} deputy;

/*
 * Where there is no core to spare, the deputy starts on the caller's, which is about to fall idle, and may move once it runs.
 * Left to itself, Linux puts it on a helper's core for one call in four, which then takes up to twice as long.
 */
#ifdef __linux__
static cpu_set_t callers_cores;
static bool is_pinned;

static void pin_deputy(void) {
  int core = pool.threads > 1 ? sched_getcpu() : -1;
  if (core < 0 || sched_getaffinity(0, sizeof callers_cores, &callers_cores)) return;
  if (CPU_COUNT(&callers_cores) > pool.threads) return;
  cpu_set_t here;
  CPU_ZERO(&here);
  CPU_SET(core, &here);
  is_pinned = pthread_setaffinity_np(deputy.thread, sizeof here, &here) == 0;
}

static void unpin_deputy(void) {
  if (is_pinned) sched_setaffinity(0, sizeof callers_cores, &callers_cores);
  is_pinned = false;
}
#else
static void pin_deputy(void) {}
static void unpin_deputy(void) {}
#endif

static void *deputise(void *unused) {
  while (sleep_until(&deputy.given, HAS_WORK), !is_closing) {
    unpin_deputy();
    replay(deputy.table, atomic_exchange(&deputy.given.value, 0));
    deputy.unfinished.value = 0;
    wake(&deputy.unfinished);
    /* A pipe that is full can be read already, and one that is closed has nobody to tell. */
    if (write(deputy.descriptor, "", 1) < 0) continue;
  }
  return NULL;
}

/* Gives the end of a pipe that becomes readable after each table, for the caller to own; or else a negated errno. */
EXPORT int weft_start_deputy(void) {
  int ends[2];
  if (pipe(ends)) return -errno;
  for (int end = 0; end < 2; end++) {
    fcntl(ends[end], F_SETFD, FD_CLOEXEC);
    fcntl(ends[end], F_SETFL, O_NONBLOCK);
  }
  deputy.descriptor = ends[1];
  init_signal(&deputy.given);
  init_signal(&deputy.unfinished);
  int error = start_thread(&deputy.thread, deputise, NULL);
  deputy.is_started = !error;
  if (!error) return ends[0];
  close(ends[0]);
  close(ends[1]);
  return -error;
}

/* Until the table has run, only "weft_is_busy", "weft_interrupt", "weft_finish", "weft_close" and "weft_abandon" may be called. */
EXPORT int weft_hand_over(const uint32_t *table, size_t words) {
  free(deputy.table);
  if (!(deputy.table = malloc(words * sizeof *table))) return ENOMEM;
  memcpy(deputy.table, table, words * sizeof *table);
  pin_deputy();
  deputy.unfinished.value = words;
  deputy.given.value = words;
  wake(&deputy.given);
  return 0;
}

EXPORT bool weft_is_busy(void) { return deputy.unfinished.value != 0; }

/* The deputy's table ends with the chunks that have begun. "weft_finish" must follow. */
EXPORT void weft_interrupt(void) { is_stopping = true; }

EXPORT void weft_finish(void) {
  sleep_until(&deputy.unfinished, IS_DONE);
  is_stopping = false;
}

EXPORT int weft_open(int threads) {
  int error = map_memory();
  return error ? error : start_pool(threads);
}

static void shut_down(void) {
  is_stopping = true;
  if (atomic_exchange(&is_closing, true)) return;
  if (deputy.is_started) {
    wake(&deputy.given);
    pthread_join(deputy.thread, NULL);
    close(deputy.descriptor);
    free(deputy.table);
  }
  stop_pool();
  unmap_memory();
}

EXPORT void weft_close(void) { shut_down(); }

static bool is_abandoned;

/* Says that the process is ending, which it then does without waiting for a kernel to return. */
EXPORT void weft_abandon(void) { is_abandoned = true; }

/* The library may be unloaded with the thread that loaded it, and no thread must outlive its code. */
__attribute__((destructor)) static void unload(void) {
  if (!is_abandoned) shut_down();
}
`;
