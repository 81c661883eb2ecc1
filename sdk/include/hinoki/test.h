// On-target tests, for C and C++. See docs/testing.md.
//
//   HINOKI_TEST(semaphore_counts) { HINOKI_CHECK_EQ(sig_sem(SEM), E_OK); }
//
//   INCLUDE("<hinoki/test.h>");
//   CRE_TSK(TEST_TASK, { TA_ACT, 0, hinoki_test_main, 8, 2048, NULL });
//
// Checks work in any context, and need no heap, lock or driver. Each yields whether it held; a
// failure is printed and fails the running case, which goes on.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// A task's entry: runs the cases by file name and line, then exits with 0 if every check held.
__attribute__((noreturn)) void hinoki_test_main(void* unused);

/// Defines a case, whose body follows in braces. It runs in the task of hinoki_test_main.
#define HINOKI_TEST(name)                                                                      \
  static void hinoki_case_##name(void);                                                        \
  __attribute__((constructor)) static void hinoki_add_##name(void) {                           \
    static const struct HinokiTestCase test = {#name, __FILE__, __LINE__, hinoki_case_##name}; \
    static struct HinokiTestLink link;                                                         \
    hinoki_test_add(&link, &test);                                                             \
  }                                                                                            \
  static void hinoki_case_##name(void)

/// Checks that the condition is true.
#define HINOKI_CHECK(...) hinoki_test_check(__FILE__, __LINE__, #__VA_ARGS__, (__VA_ARGS__) ? 1 : 0)

/// Compares pointers, or integers by value whatever their types, so -1 never equals ~0u. In C++ it
/// also takes containers, of the same kind or not, and anything that has ==.
#define HINOKI_CHECK_EQ(actual, ...) \
  HINOKI_TEST_EQUAL_(#actual " == " #__VA_ARGS__, actual, (__VA_ARGS__))

/// Compares two C strings, either of which may be null.
#define HINOKI_CHECK_STR(actual, expected) \
  hinoki_test_check_strings(__FILE__, __LINE__, #actual " equals " #expected, actual, expected)

/// As HINOKI_CHECK, but returns from the function if it fails.
#define HINOKI_REQUIRE(...)                                                                  \
  do {                                                                                       \
    if (!hinoki_test_check(__FILE__, __LINE__, #__VA_ARGS__, (__VA_ARGS__) ? 1 : 0)) return; \
  } while (0)

/// Fails the case with this message, and goes on.
#define HINOKI_FAIL(message) ((void)hinoki_test_check(__FILE__, __LINE__, message, 0))

/// Returns from the case, which counts as skipped unless it has already failed.
#define HINOKI_SKIP(reason)   \
  do {                        \
    hinoki_test_skip(reason); \
    return;                   \
  } while (0)

/// Says that the board is about to reset, which is otherwise a crash. The case then starts again
/// from its first line. It fails if it returns before the reset has come.
#define HINOKI_EXPECT_RESET() hinoki_test_expect_reset(__FILE__, __LINE__)

/// How many expected resets the running case has been through.
unsigned hinoki_test_resets(void);

/// Begins a region of a case. `hinoki test --sweep` runs the case again for each instruction that
/// the CPU executes in it, with the tick arriving just before that one. Regions do not nest.
#define HINOKI_SWEEP_BEGIN() hinoki_sweep_begin(-1)
/// The same, but the interrupt with this DEF_INH number arrives instead. It must be enabled.
#define HINOKI_SWEEP_BEGIN_WITH(number) hinoki_sweep_begin(number)
/// Ends the region.
#define HINOKI_SWEEP_END() hinoki_sweep_end()

/// False from a region's beginning until its interrupt has arrived or the region has ended. It lets
/// a handler that acts only once tell that interrupt from a tick that was due anyway.
int hinoki_sweep_due(void);

/// Gives 0. `hinoki test --sweep` cuts the power in each later write to storage, and the case then
/// runs again from its first line. This time it gives 1, and has put back what the volatile
/// `variable` held at the cut. The variable must outlive the case's writes.
#define HINOKI_SWEEP_POWER(variable) hinoki_sweep_power(&(variable), sizeof(variable))

// The rest serves the macros.

void hinoki_sweep_begin(int number);
void hinoki_sweep_end(void);

struct HinokiTestCase {
  const char* name;
  const char* file;
  int line;
  void (*run)(void);
};

struct HinokiTestLink {
  const struct HinokiTestCase* test;
  struct HinokiTestLink* next;
};

void hinoki_test_add(struct HinokiTestLink* link, const struct HinokiTestCase* test);
int hinoki_sweep_power(volatile void* variable, unsigned size);
void hinoki_test_skip(const char* reason);
void hinoki_test_expect_reset(const char* file, int line);
int hinoki_test_check(const char* file, int line, const char* expression, int held);
int hinoki_test_check_numbers(const char* file, int line, const char* expression, long long actual,
                              long long expected);
// Bit 0 of `are_unsigned` is for `actual`, and bit 1 for `expected`.
int hinoki_test_check_integers(const char* file, int line, const char* expression, long long actual,
                               long long expected, int are_unsigned);
int hinoki_test_check_strings(const char* file, int line, const char* expression,
                              const char* actual, const char* expected);

#ifndef __cplusplus

// 5 is the type class of pointers. `| 0` refuses a floating-point value, which would be truncated.
#define HINOKI_TEST_NUMBER_(value)                                                         \
  ((long long)((__typeof__(__builtin_choose_expr(__builtin_classify_type(value) == 5, 0UL, \
                                                 1 ? (value) : (value))))(value) |         \
               0))
// The values of every other type fit in a long long.
#define HINOKI_TEST_UNSIGNED_(value) \
  __builtin_types_compatible_p(__typeof__(1 ? (value) : (value)), unsigned long long)
#define HINOKI_TEST_EQUAL_(text, actual, expected)                                  \
  hinoki_test_check_integers(__FILE__, __LINE__, text, HINOKI_TEST_NUMBER_(actual), \
                             HINOKI_TEST_NUMBER_(expected),                         \
                             HINOKI_TEST_UNSIGNED_(actual) + 2 * HINOKI_TEST_UNSIGNED_(expected))

#else
}

extern "C++" {
#include <hinoki/detail/test_values.h>
}

#define HINOKI_TEST_EQUAL_(text, actual, expected) \
  ::hinoki::detail::test_equal(__FILE__, __LINE__, text, actual, expected)

/// Checks that the statement throws a `type`. Any other exception passes through.
#define HINOKI_CHECK_THROWS(type, ...)            \
  do {                                            \
    try {                                         \
      __VA_ARGS__;                                \
      HINOKI_FAIL(#__VA_ARGS__ " throws " #type); \
    } catch (type const&) {                       \
    }                                             \
  } while (0)

#endif
