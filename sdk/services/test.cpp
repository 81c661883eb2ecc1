// Runs the cases of <hinoki/test.h>. docs/testing.md lists the lines that it prints.
#include <hinoki/board.h>
#include <hinoki/fault.h>
#include <hinoki/test.h>
#include <kernel.h>
#include <stdlib.h>

#include "kernel/stack_check.h"

extern "C" {
// The cases to run, numbered from 0: the first and one past the last. `hinoki test` changes these
// in its copy of the image, to choose cases and to go on after one that crashed.
extern const volatile unsigned hinoki_test_range[2];
const volatile unsigned hinoki_test_range[2] = {0, ~0U};

// `hinoki test --sweep` has breakpoints on these functions, and sets the flag as it interrupts.
[[gnu::noipa]] void hinoki_test_failing() {}
[[gnu::noipa]] void hinoki_test_returned() {}
volatile char hinoki_sweep_flag;
[[gnu::noipa]] void hinoki_sweep_begin(int /*number*/) { hinoki_sweep_flag = 0; }
[[gnu::noipa]] void hinoki_sweep_end() { hinoki_sweep_flag = 1; }
int hinoki_sweep_due() { return hinoki_sweep_flag; }
// It sets this too, since the closing lines would take longer than most cases do.
[[gnu::used]] volatile char hinoki_test_quiet;

// A sweep of power cuts stops in hinoki_power_marked, and reads and writes these three words.
struct HinokiPowerMark {
  volatile void* variable;
  uint32_t size;
  uint32_t was_cut;
};
volatile HinokiPowerMark hinoki_power_mark;
[[gnu::noipa]] void hinoki_power_marked() {}
int hinoki_sweep_power(volatile void* variable, unsigned size) {
  hinoki_power_mark.variable = variable;
  hinoki_power_mark.size = size;
  hinoki_power_mark.was_cut = 0;
  hinoki_power_marked();
  return static_cast<int>(hinoki_power_mark.was_cut);
}
}

namespace hinoki::testing {
namespace {

struct Progress {
  unsigned index;  // of the running case
  unsigned resets;
  unsigned failed_checks, failed_before_case;
  unsigned passed, failed, skipped;
};

// What an expected reset must not lose. Start-up leaves this section alone.
constexpr uint32_t reset_is_expected = 0x52657365;
[[gnu::section(".noinit")]] struct {
  uint32_t mark;
  Progress progress;
} kept;

HinokiTestLink* cases;
Progress progress;
const char* skip_reason;
const char* expecting_file;  // null unless a reset is expected
int expecting_line;
bool finished;

void put(char byte) {
  if (!hinoki_test_quiet) hinoki_board_put(byte);
}

// One line of polled output. Interrupts stay masked so that nothing else can land inside it.
class Line {
 public:
  Line() : saved_(hinoki_mask_all()) {}
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;
  ~Line() {
    *this << "\r\n";
    hinoki_restore_mask(saved_);
  }

  const Line& operator<<(const char* text) const {
    detail::test_put(text);
    return *this;
  }
  const Line& operator<<(long long value) const {
    detail::test_put_integer(value, false);
    return *this;
  }

 private:
  unsigned saved_;
};

void keep_progress() {
  kept.progress = progress;
  kept.mark = reset_is_expected;
  kernel::compiler_barrier();
}

int compare(const char* left, const char* right) {
  while (*left && *left == *right) ++left, ++right;
  return static_cast<unsigned char>(*left) - static_cast<unsigned char>(*right);
}

bool precedes(const HinokiTestCase& left, const HinokiTestCase& right) {
  const int order = left.file == right.file ? 0 : compare(left.file, right.file);
  return order == 0 ? left.line < right.line : order < 0;
}

void run_case(const HinokiTestCase& test) {
  Line() << "[ RUN  ] " << test.name;
  skip_reason = nullptr;
  test.run();
  kernel::check_stack_guards();
  if (expecting_file != nullptr) {
    hinoki_test_check(expecting_file, expecting_line, "the expected reset came", 0);
    expecting_file = nullptr;
    kept.mark = 0;
  }
  hinoki_test_returned();
  if (progress.failed_checks != progress.failed_before_case) {
    ++progress.failed;
    Line() << "[ FAIL ] " << test.name;
  } else if (skip_reason) {
    ++progress.skipped;
    Line() << "[ SKIP ] " << test.name << ": " << skip_reason;
  } else {
    ++progress.passed;
    Line() << "[ PASS ] " << test.name;
  }
  progress.failed_before_case = progress.failed_checks;
  progress.resets = 0;
}

}  // namespace

// The order of constructor functions differs between compilers and with optimisation.
extern "C" void hinoki_test_add(HinokiTestLink* link, const HinokiTestCase* test) {
  // Tests check the stacks in every profile. No task has run yet.
  if (!HINOKI_STACK_CHECK && !cases) kernel::place_stack_guards();
  HinokiTestLink** place = &cases;
  while (*place && !precedes(*test, *(*place)->test)) place = &(*place)->next;
  *link = {test, *place};
  *place = link;
}

// The sweep has a breakpoint here too.
extern "C" [[gnu::noipa]] void hinoki_test_skip(const char* reason) { skip_reason = reason; }

extern "C" void hinoki_test_expect_reset(const char* file, int line) {
  kernel::check_stack_guards();
  Line() << "[ BOOT ] a reset is expected";
  hinoki_board_drain();
  expecting_file = file;
  expecting_line = line;
  keep_progress();
}

extern "C" unsigned hinoki_test_resets() { return progress.resets; }

extern "C" int hinoki_test_check(const char* file, int line, const char* expression, int held) {
  if (held) return 1;
  const detail::TestFailure failure(file, line, expression);
  return 0;
}

extern "C" int hinoki_test_check_numbers(const char* file, int line, const char* expression,
                                         long long actual, long long expected) {
  return hinoki_test_check_integers(file, line, expression, actual, expected, 0);
}

extern "C" int hinoki_test_check_integers(const char* file, int line, const char* expression,
                                          long long actual, long long expected, int are_unsigned) {
  const bool actual_is_unsigned = (are_unsigned & 1) != 0;
  const bool expected_is_unsigned = (are_unsigned & 2) != 0;
  if (actual == expected && (actual >= 0 || actual_is_unsigned == expected_is_unsigned)) return 1;
  const detail::TestFailure failure(file, line, expression);
  detail::test_put(" (got ");
  detail::test_put_integer(actual, actual_is_unsigned);
  detail::test_put(", expected ");
  detail::test_put_integer(expected, expected_is_unsigned);
  detail::test_put(")");
  return 0;
}

extern "C" int hinoki_test_check_strings(const char* file, int line, const char* expression,
                                         const char* actual, const char* expected) {
  if (actual && expected ? compare(actual, expected) == 0 : actual == expected) return 1;
  const detail::TestFailure failure(file, line, expression);
  detail::test_put(" (got ");
  detail::test_put_quoted(actual);
  detail::test_put(", expected ");
  detail::test_put_quoted(expected);
  detail::test_put(")");
  return 0;
}

extern "C" void hinoki_test_main(void*) {
  const unsigned first = hinoki_test_range[0];
  const unsigned end = hinoki_test_range[1];
  // An empty range asks for the names alone.
  if (first == end) {
    for (auto* link = cases; link; link = link->next) {
      const HinokiTestCase& test = *link->test;
      Line() << "[ CASE ] " << test.name << ": " << test.file << ":" << test.line;
    }
  }

  if (kept.mark == reset_is_expected) {
    progress = kept.progress;
    ++progress.resets;
    kept.mark = 0;
  } else {
    progress.index = first;
    progress.failed_before_case = progress.failed_checks;
  }
  unsigned index = 0;
  for (auto* link = cases; link && index < end; link = link->next) {
    if (index++ < progress.index) continue;
    run_case(*link->test);
    ++progress.index;
  }
  if (!cases) Line() << "There is no HINOKI_TEST in this program.";
  Line() << "[ DONE ] " << progress.passed << " passed, " << progress.failed << " failed, "
         << progress.skipped << " skipped";
  finished = true;
  // From here on, a check that fails ends the program itself.
  kernel::compiler_barrier();
  exit(progress.failed_checks == 0 && cases ? 0 : 1);
}

}  // namespace hinoki::testing

namespace hinoki::detail {

using namespace testing;

TestFailure::TestFailure(const char* file, int line, const char* expression) {
  hinoki_test_failing();
  saved_mask_ = hinoki_mask_all();
  ++progress.failed_checks;
  if (expecting_file != nullptr) keep_progress();
  test_put(file);
  test_put(":");
  test_put_integer(line, false);
  test_put(": check failed: ");
  test_put(expression);
}

TestFailure::~TestFailure() {
  test_put("\r\n");
  // A destructor's check comes after the exit status was chosen.
  if (finished) {
    hinoki_board_drain();
    hinoki_halt(1);
  }
  hinoki_restore_mask(saved_mask_);
}

void test_put(const char* text) {
  while (*text) put(*text++);
}

// Large values are most often addresses or bit patterns, and hex needs no 64-bit division.
void test_put_integer(long long bits, bool is_unsigned) {
  constexpr unsigned largest_decimal = 99'999'999;
  auto magnitude = static_cast<unsigned long long>(bits);
  if (bits < 0 && !is_unsigned) {
    put('-');
    magnitude = -magnitude;
  }
  if (magnitude > largest_decimal) {
    test_put("0x");
    for (int shift = magnitude >> 32 ? 60 : 28; shift >= 0; shift -= 4) {
      put("0123456789abcdef"[(magnitude >> shift) & 15]);
    }
    return;
  }
  const auto value = static_cast<unsigned>(magnitude);
  unsigned unit = 1;
  while (unit * 10 <= value) unit *= 10;
  for (; unit; unit /= 10) put(static_cast<char>('0' + value / unit % 10));
}

void test_put_quoted(const char* text, unsigned long size) {
  if (!text && size != 0) return test_put("null");
  put('"');
  for (; size != 0 && *text; --size) put(*text++);
  put('"');
}

}  // namespace hinoki::detail
