// On-target tests under `hinoki test --sweep`, which cuts the power in each write.
#include <hinoki/drivers/storage.h>
#include <hinoki/drivers/store.h>
#include <hinoki/test.h>

enum { count_key = 1 };

static void open_store(void) {
  static struct HinokiBlockDevice device;
  HINOKI_CHECK_EQ(hinoki_storage_open(&device), E_OK);
  HINOKI_CHECK_EQ(hinoki_store_open(&device), E_OK);
}

static int load_count(void) {
  int count = 0;
  hinoki_store_get(count_key, &count, sizeof count);
  return count;
}

static void save_count(int count) {
  HINOKI_CHECK_EQ(hinoki_store_set(count_key, &count, sizeof count), E_OK);
}

HINOKI_TEST(a_saved_count_is_never_lost) {
  static volatile int saved;
  open_store();
  if (HINOKI_SWEEP_POWER(saved)) {
    HINOKI_CHECK(load_count() == saved || load_count() == saved + 1);
    return;
  }
  for (; saved < 2; ++saved) save_count(saved + 1);
}

HINOKI_TEST(wrongly_expects_a_save_to_end_before_the_cut) {
  static volatile int saving;
  open_store();
  if (HINOKI_SWEEP_POWER(saving)) {
    HINOKI_CHECK_EQ(load_count(), saving);
    return;
  }
  saving = 1;
  save_count(saving);
}
