/* Code that GCC 12 gets wrong unless the toolchain recipe steps in. Every new toolchain runs it. */
#include <hinoki/test.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stddef.h>

#define OPAQUE __attribute__((noipa))

OPAQUE static int three(void) { return 3; }
OPAQUE static int three_if_zero(int value) { return value == 0 ? three() : 7; }

HINOKI_TEST(comparison_with_zero_is_kept) {
  HINOKI_CHECK_EQ(three_if_zero(0), 3);
  HINOKI_CHECK_EQ(three_if_zero(1), 7);
  HINOKI_CHECK_EQ(three_if_zero(-1), 7);
}

OPAQUE static int difference_does_not_grow(unsigned a, unsigned b) { return b - a - 1 <= b; }
OPAQUE static int difference_grows(unsigned a, unsigned b) { return b - a - 1 > b; }

HINOKI_TEST(borrow_when_the_subtrahend_wraps) {
  HINOKI_CHECK_EQ(difference_does_not_grow(0xffffffffU, 5), 1);
  HINOKI_CHECK_EQ(difference_grows(0xffffffffU, 5), 0);
  HINOKI_CHECK_EQ(difference_does_not_grow(5, 5), 0);
  HINOKI_CHECK_EQ(difference_grows(4, 5), 0);
}

/* Five words: more than the argument registers hold. */
struct Digits {
  int digit[5];
};

OPAQUE static int as_number(int lead, struct Digits digits) {
  for (int index = 0; index < 5; ++index) lead = lead * 10 + digits.digit[index];
  return lead;
}

OPAQUE static int pass_second(struct Digits first, struct Digits second) {
  if (first.digit[1] != 0) return 0;
  return as_number(9, second);
}

HINOKI_TEST(sibling_call_with_a_split_structure) {
  const struct Digits zeros = {{0}};
  const struct Digits counting = {{1, 2, 3, 4, 5}};
  HINOKI_CHECK_EQ(pass_second(zeros, counting), 912345);
}

/* The builtins on which the H8's exceptions are built. */
static void* landing[5];

OPAQUE __attribute__((noreturn)) static void mark_and_jump(char* byte) {
  *byte = 1;
  __builtin_longjmp(landing, 1);
}

/* A function that returns would need a frame pointer anyway. */
OPAQUE __attribute__((noreturn)) static void sum_after_landing(int extra, jmp_buf done) {
  const volatile int on_the_stack = extra;
  char* volatile bytes = __builtin_alloca(20);
  if (__builtin_setjmp(landing) == 0) mark_and_jump(bytes);
  HINOKI_CHECK_EQ(on_the_stack, 2);
  longjmp(done, 1);
}

HINOKI_TEST(locals_are_found_after_alloca_and_a_jump) {
  static jmp_buf done;
  if (setjmp(done) == 0) sum_after_landing(2, done);
}

OPAQUE static int add_and_mark(int a, int b, int c, char* mark) {
  if (mark != NULL) *mark = 100;
  return a + b + c;
}

/* Too much is live for the array's address to stay in a register. */
OPAQUE static int pass_array_on_the_stack(int a, int b, int c, int size) {
  char array[size];
  int sum = add_and_mark(a, b, c, array);
  while (sum < size) {
    sum += add_and_mark(b, c, a, NULL);
    sum += add_and_mark(c, a, b, NULL);
  }
  return sum + array[0];
}

HINOKI_TEST(a_variable_array_is_a_fourth_argument) {
  HINOKI_CHECK_EQ(pass_array_on_the_stack(1, 2, 3, 10), 118);
}

HINOKI_TEST(c_atomic_flag_works) {
  static atomic_flag flag = ATOMIC_FLAG_INIT;
  HINOKI_CHECK(!atomic_flag_test_and_set(&flag));
  HINOKI_CHECK(atomic_flag_test_and_set(&flag));
  atomic_flag_clear(&flag);
  HINOKI_CHECK(!atomic_flag_test_and_set_explicit(&flag, memory_order_acquire));
}

HINOKI_TEST(the_test_and_set_builtin_works) {
  static char flag;
  HINOKI_CHECK(!__atomic_test_and_set(&flag, __ATOMIC_ACQUIRE));
  HINOKI_CHECK(__atomic_test_and_set(&flag, __ATOMIC_SEQ_CST));
  __atomic_clear(&flag, __ATOMIC_RELEASE);
  __atomic_test_and_set(&flag, __ATOMIC_RELAXED);
  HINOKI_CHECK_EQ(flag, (char)__GCC_ATOMIC_TEST_AND_SET_TRUEVAL);
}

static volatile int last_argument;

/* The H8 passes the fourth on the stack, and puts off popping it. */
__attribute__((noipa)) static void take_four(int first, int second, int third, int fourth) {
  last_argument = first + second + third + fourth;
}

__attribute__((noipa)) static void subtract_after_a_call(unsigned long long* total) {
  take_four(0, 0, 0, 4);
  __sync_fetch_and_sub(total, 1ULL << 63);
  last_argument += 1;
}

HINOKI_TEST(a_wide_sync_builtin_leaves_the_stack_in_balance) {
  unsigned long long total = ~0ULL;
  subtract_after_a_call(&total);
  HINOKI_CHECK(total == ~0ULL >> 1 && last_argument == 5);
}

/* Its assembler meets the difference before the labels. */
__asm__(
    ".section .rodata.distance, \"a\"\n.balign 4\n"
    "distance_in_assembly: .long 2f - 1f\n1: .skip 6\n.balign 4\n2:\n.previous");
extern const int label_distance __asm__("distance_in_assembly");

HINOKI_TEST(the_assembler_subtracts_labels_that_come_later) { HINOKI_CHECK_EQ(label_distance, 8); }

__attribute__((always_inline)) static inline int quotient(int a, int b) { return a / b; }

/* On the SH, -Os implies a target option, and that must not forbid the inlining. */
OPAQUE __attribute__((optimize("Os"))) static int small_quotient(int a, int b) {
  return quotient(a, b);
}

HINOKI_TEST(a_function_optimised_for_size_takes_an_always_inline_one) {
  HINOKI_CHECK_EQ(small_quotient(-91, 7), -13);
}
