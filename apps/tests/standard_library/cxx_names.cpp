#include <limits.h>  // first, since it once depended on another header

#include <hinoki/test.h>

#include <cmath>
#include <cstdlib>
#include <cuchar>
#include <filesystem>
#include <random>

static_assert(LLONG_MAX == 0x7fffffffffffffff && ULLONG_MAX + 1 == 0);

HINOKI_TEST(hypot_links_for_every_type) {
  volatile float side = 3;
  HINOKI_CHECK(std::hypot(side, 4.0F) == 5 && std::hypot(side, 4.0) == 5);
  HINOKI_CHECK(std::hypot(side, 4.0L) == 5);
}

HINOKI_TEST(aligned_alloc_is_in_std) {
  void* const block = std::aligned_alloc(64, 64);
  HINOKI_CHECK(block != nullptr && reinterpret_cast<std::uintptr_t>(block) % 64 == 0);
  std::free(block);
}

HINOKI_TEST(a_byte_above_ascii_is_two_units_of_utf8) {
  std::mbstate_t state{};
  char8_t units[2] = {};
  HINOKI_CHECK_EQ(std::mbrtoc8(&units[0], "\xe9", 1, &state), 1);
  HINOKI_CHECK_EQ(std::mbrtoc8(&units[1], "", 0, &state), static_cast<std::size_t>(-3));
  HINOKI_CHECK(std::u8string_view(units, 2) == u8"é");
  char byte = 0;
  HINOKI_CHECK_EQ(std::c8rtomb(&byte, units[0], &state), 0);
  HINOKI_CHECK_EQ(std::c8rtomb(&byte, units[1], &state), 1);
  HINOKI_CHECK_EQ(byte, '\xe9');
}

HINOKI_TEST(random_device_says_what_it_lacks) {
  try {
    const std::random_device device;
    HINOKI_FAIL("there is no source of entropy");
  } catch (const std::runtime_error& error) {
    HINOKI_CHECK_STR(error.what(), "random_device: no source of entropy; define getentropy()");
  }
}

HINOKI_TEST(file_system_operations_report_that_there_is_none) {
  std::error_code error;
  HINOKI_CHECK(!std::filesystem::create_directory("logs", error));
  HINOKI_CHECK(error == std::errc::function_not_supported);
}
