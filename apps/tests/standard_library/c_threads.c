#include <hinoki/test.h>
#include <stddef.h>
#include <threads.h>

static mtx_t mutex;
static cnd_t changed;
static tss_t key;
static once_flag once = ONCE_FLAG_INIT;
static int total;
static int destroyed;

static struct timespec in_two_milliseconds(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  time.tv_nsec += 2000000;
  time.tv_sec += time.tv_nsec / 1000000000;
  time.tv_nsec %= 1000000000;
  return time;
}

static void add_hundred(void) { total += 100; }
static void destroy(void* value) { destroyed += *(int*)value; }

static int add(void* amount) {
  call_once(&once, add_hundred);
  tss_set(key, amount);
  mtx_lock(&mutex);
  total += *(int*)tss_get(key);
  cnd_broadcast(&changed);
  mtx_unlock(&mutex);
  if (*(int*)amount == 2) thrd_exit(-2);
  return 7;
}

HINOKI_TEST(c_threads_share_state_and_give_results) {
  static int amounts[] = {1, 2};
  HINOKI_CHECK_EQ(mtx_init(&mutex, mtx_plain), thrd_success);
  HINOKI_CHECK_EQ(cnd_init(&changed), thrd_success);
  HINOKI_CHECK_EQ(tss_create(&key, destroy), thrd_success);
  thrd_t threads[3];
  HINOKI_CHECK_EQ(thrd_create(&threads[0], add, &amounts[0]), thrd_success);
  HINOKI_CHECK_EQ(thrd_create(&threads[1], add, &amounts[1]), thrd_success);
  HINOKI_CHECK_EQ(thrd_create(&threads[2], add, NULL), thrd_nomem);
  HINOKI_CHECK(!thrd_equal(threads[0], thrd_current()));

  mtx_lock(&mutex);
  while (total != 103) cnd_wait(&changed, &mutex);
  mtx_unlock(&mutex);
  int results[2];
  HINOKI_CHECK_EQ(thrd_join(threads[0], &results[0]), thrd_success);
  HINOKI_CHECK_EQ(thrd_join(threads[1], &results[1]), thrd_success);
  HINOKI_CHECK_EQ(results[0], 7);
  HINOKI_CHECK_EQ(results[1], -2);
  HINOKI_CHECK_EQ(destroyed, 3);
  tss_delete(key);
}

static int try_the_mutex(void* unused) {
  (void)unused;
  const struct timespec limit = in_two_milliseconds();
  return mtx_trylock(&mutex) == thrd_busy && mtx_timedlock(&mutex, &limit) == thrd_timedout;
}

HINOKI_TEST(c_mutexes_nest_and_time_out) {
  mtx_init(&mutex, mtx_timed | mtx_recursive);
  HINOKI_CHECK_EQ(mtx_lock(&mutex), thrd_success);
  HINOKI_CHECK_EQ(mtx_trylock(&mutex), thrd_success);
  HINOKI_CHECK_EQ(mtx_unlock(&mutex), thrd_success);
  thrd_t other;
  int was_kept_out = 0;
  thrd_create(&other, try_the_mutex, NULL);
  thrd_join(other, &was_kept_out);
  HINOKI_CHECK(was_kept_out);
  const struct timespec limit = in_two_milliseconds();
  HINOKI_CHECK_EQ(cnd_timedwait(&changed, &mutex, &limit), thrd_timedout);
  HINOKI_CHECK_EQ(mtx_unlock(&mutex), thrd_success);
  HINOKI_CHECK_EQ(mtx_unlock(&mutex), thrd_error);
  HINOKI_CHECK_EQ(thrd_sleep(&(struct timespec){0, 1000}, NULL), 0);
}
