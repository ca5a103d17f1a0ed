// The C that shares a range of work items among threads.

export const POOL = String.raw`
/*
 * Each thread starts on an equal share of the items, so one dispatch after another finds its part of the data in its own
 * cache. It takes half of what is left at a time: most work is done in long runs, and yet the threads finish together.
 * Then it takes from the far end of the others' shares, so nobody waits for a thread that is late.
 *
 * A thread looks at the job only while it holds items that it has not reported, which keeps that job current. So a late
 * claim is a valid claim on the present job.
 */
#define MOST_THREADS 256

/* "previous" is the last item of this job that the thread ran, or -1. */
typedef void Task(const void *context, int32_t begin, int32_t end, int thread, int32_t previous);

static struct {
  /* The coordinator is thread 0, and the others are its helpers. */
  int threads;
  pthread_t helpers[MOST_THREADS];
  /* The items that are unclaimed, as a range. */
  Signal shares[MOST_THREADS];
  Signal unfinished;
  struct {
    Task *task;
    const void *context;
    atomic_int sharers, smallest_chunk, longest_run;
  } job;
} pool = {.threads = 1};

static uint64_t range(int32_t begin, int32_t end) { return begin == end ? 0 : (uint64_t)end << 32 | (uint32_t)begin; }

static bool claim(Signal *share, bool is_own, int32_t *begin, int32_t *end) {
  for (uint64_t seen = share->value; seen != 0;) {
    int32_t first = (int32_t)seen, last = (int32_t)(seen >> 32), left = last - first;
    int32_t count = left / 2 < pool.job.smallest_chunk ? left : left - left / 2, longest = pool.job.longest_run;
    if (count > longest && !is_stopping) count = longest;
    *begin = is_own ? first : last - count;
    *end = *begin + count;
    uint64_t rest = is_own ? range(*end, last) : range(first, *begin);
    if (atomic_compare_exchange_weak(&share->value, &seen, rest)) return true;
  }
  return false;
}

static void take_part(int thread) {
  int32_t begin, end, previous = -1, done = 0;
  for (int step = 0; step == 0 || step < pool.job.sharers; step++) {
    Signal *share = &pool.shares[step == 0 ? thread : (thread + step) % pool.job.sharers];
    while (claim(share, step == 0, &begin, &end)) {
      if (!is_stopping) pool.job.task(pool.job.context, begin, end, thread, previous);
      previous = end - 1;
      done += end - begin;
    }
  }
  if (done > 0 && atomic_fetch_sub(&pool.unfinished.value, done) == (uint64_t)done) wake(&pool.unfinished);
}

static void *help(void *thread) {
  while (!is_closing) {
    spin_until(&pool.shares[(intptr_t)thread], HAS_WORK);
    take_part((int)(intptr_t)thread);
  }
  return NULL;
}

/* Runs a task over all its items. "chunk" is how many of them are worth a thread's while, and "longest_run" how many it may take at once. */
static void share_out(Task *task, const void *context, int32_t items, int32_t chunk, int32_t longest_run) {
  int32_t chunks = (items - 1) / chunk + 1, sharers = chunks < pool.threads ? chunks : pool.threads;
  if (sharers == 1) {
    for (int32_t begin = 0, end; begin < items && !is_stopping; begin = end) {
      end = items - begin > longest_run ? begin + longest_run : items;
      task(context, begin, end, 0, begin - 1);
    }
    return;
  }
  pool.job.task = task;
  pool.job.context = context;
  atomic_store_explicit(&pool.job.sharers, sharers, memory_order_relaxed);
  /* Smaller ends than this save less waiting than they cost in setting kernels up. */
  atomic_store_explicit(&pool.job.smallest_chunk, (chunk - 1) / 4 + 1, memory_order_relaxed);
  atomic_store_explicit(&pool.job.longest_run, longest_run, memory_order_relaxed);
  atomic_store_explicit(&pool.unfinished.value, items, memory_order_relaxed);
  for (int64_t thread = sharers - 1; thread >= 0; thread--) {
    pool.shares[thread].value = range(items * thread / sharers, items * (thread + 1) / sharers);
    wake(&pool.shares[thread]);
  }
  take_part(0);
  spin_until(&pool.unfinished, IS_DONE);
}

static int start_pool(int threads) {
  if (threads > MOST_THREADS) return EINVAL;
  init_signal(&pool.unfinished);
  for (; pool.threads < threads; pool.threads++) {
    init_signal(&pool.shares[pool.threads]);
    int error = start_thread(&pool.helpers[pool.threads], help, (void *)(intptr_t)pool.threads);
    if (error) return error;
  }
  return 0;
}

/* Call between jobs, once "is_closing" is set. */
static void stop_pool(void) {
  for (; pool.threads > 1; pool.threads--) {
    wake(&pool.shares[pool.threads - 1]);
    pthread_join(pool.helpers[pool.threads - 1], NULL);
  }
}
`;
