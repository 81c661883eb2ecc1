// Every atomic operation, at every size, against a handler that does the same.
#include <atomic>
#include <cstdint>

#include "race.h"

// GCC calls these only where it cannot load or store in one instruction.
#define LIBRARY_NAME(name) __asm__(TEXT_OF(__USER_LABEL_PREFIX__) name)
#define TEXT_OF(prefix) QUOTED(prefix)
#define QUOTED(text) #text
#define LOAD_AND_STORE(size, Word)                                    \
  Word load(const Word* object) LIBRARY_NAME("__atomic_load_" #size); \
  void store(Word* object, Word value) LIBRARY_NAME("__atomic_store_" #size)
LOAD_AND_STORE(1, uint8_t);
LOAD_AND_STORE(2, uint16_t);
LOAD_AND_STORE(4, uint32_t);
LOAD_AND_STORE(8, uint64_t);

// By name too, since GCC may make a __sync builtin of other calls.
#define OLD_AND_NEW(size, Word, operation)                                                  \
  Word old_##operation(Word*, Word) LIBRARY_NAME("__sync_fetch_and_" #operation "_" #size); \
  Word new_##operation(Word*, Word) LIBRARY_NAME("__sync_" #operation "_and_fetch_" #size)
#define SYNC_CALLS(size, Word)                                                            \
  OLD_AND_NEW(size, Word, add);                                                           \
  OLD_AND_NEW(size, Word, sub);                                                           \
  OLD_AND_NEW(size, Word, and);                                                           \
  OLD_AND_NEW(size, Word, or);                                                            \
  OLD_AND_NEW(size, Word, xor);                                                           \
  OLD_AND_NEW(size, Word, nand);                                                          \
  bool swap_if(Word*, Word, Word) LIBRARY_NAME("__sync_bool_compare_and_swap_" #size);    \
  Word old_of_swap(Word*, Word, Word) LIBRARY_NAME("__sync_val_compare_and_swap_" #size); \
  Word test_and_set(Word*, Word) LIBRARY_NAME("__sync_lock_test_and_set_" #size);         \
  void release(Word*) LIBRARY_NAME("__sync_lock_release_" #size)
SYNC_CALLS(1, uint8_t);
SYNC_CALLS(2, uint16_t);
SYNC_CALLS(4, uint32_t);
SYNC_CALLS(8, uint64_t);

namespace {

template <class Word>
struct Words {
  static constexpr Word top = Word{1} << (8 * sizeof(Word) - 1);
  static inline std::atomic<Word> sum = top - 1, bits = top, flipped, swapped, token;
  static inline Word nand, whole;
  static inline std::atomic<int> tokens_taken;

  // `side` is 1 or 2.
  static void update(Word side) {
    sum += 3;
    sum -= 1;
    bits |= side;
    bits &= top - 1;
    flipped ^= side;
    __atomic_fetch_nand(&nand, Word(-1), __ATOMIC_SEQ_CST);
    for (Word seen = top; !swapped.compare_exchange_weak(seen, seen + 1);) {
    }
    if (token.exchange(1) == 0) ++tokens_taken;
    store(&whole, side == 1 ? 0 : Word(-1));
    const Word loaded = load(&whole);
    HINOKI_CHECK(loaded == 0 || loaded == Word(-1));
  }

  static void check() {
    HINOKI_CHECK(sum == top + 3 && bits == 3 && flipped == 3 && nand == 0);
    HINOKI_CHECK(swapped == 2 && tokens_taken == 1);
  }
};

template <class Word>
struct SyncWords {
  static inline Word sum, bits, nand, swapped, gate;
  static inline volatile bool is_inside;

  static void update(Word side) {
    const Word others = ~side;
    HINOKI_CHECK(old_add(&sum, 8) % 8 == 0 || side == 2);
    HINOKI_CHECK(new_add(&sum, 16) >= 24 && old_sub(&sum, 4) >= 24 && new_sub(&sum, 12) >= 8);
    HINOKI_CHECK((old_or(&bits, side) & side) == 0 && (new_and(&bits, others) & side) == 0);
    HINOKI_CHECK((old_xor(&bits, side) & side) == 0 && (new_xor(&bits, side) & side) == 0);
    HINOKI_CHECK((old_and(&bits, others) & side) == 0 && (new_or(&bits, side) & side) != 0);
    old_nand(&nand, Word(-1));
    new_nand(&nand, Word(-1));
    old_nand(&nand, Word(-1));
    for (Word seen = 0; !swap_if(&swapped, seen, seen + 1);) ++seen;
    for (Word seen = 0; old_of_swap(&swapped, seen, seen + 1) != seen;) seen = load(&swapped);
    if (test_and_set(&gate, 1) != 0) return;
    HINOKI_CHECK(!is_inside);
    is_inside = true;
    __sync_synchronize();
    is_inside = false;
    release(&gate);
  }

  static void check() {
    HINOKI_CHECK(sum == 16 && bits == 3 && nand == 0 && swapped == 4 && gate == 0);
  }
};

template <class Set>
void sweep_words() {
  race_handler([] { Set::update(1); }, [] { Set::update(2); });
  Set::check();
}

struct Triple {
  int first, second, third;
};
std::atomic<Triple> triple;
std::atomic<Triple> overwritten;

void update_triple() {
  for (Triple seen = triple;
       !triple.compare_exchange_weak(seen, {seen.first + 1, 0, seen.third - 1});) {
  }
  overwritten = {1, 1, 1};
  const Triple old = overwritten.exchange({2, 2, 2});
  HINOKI_CHECK(old.first == old.third && triple.is_lock_free());
}

}  // namespace

HINOKI_TEST(atomics_lose_no_update) {
  sweep_words<Words<uint8_t>>();
  sweep_words<Words<uint16_t>>();
  sweep_words<Words<uint32_t>>();
  sweep_words<Words<uint64_t>>();
  race_handler(update_triple, update_triple);
  HINOKI_CHECK(triple.load().first == 2 && triple.load().third == -2);
}

HINOKI_TEST(sync_builtins_lose_no_update) {
  sweep_words<SyncWords<uint8_t>>();
  sweep_words<SyncWords<uint16_t>>();
  sweep_words<SyncWords<uint32_t>>();
  sweep_words<SyncWords<uint64_t>>();
}
