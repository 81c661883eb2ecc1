// test_hinoki_test.py lists what each unequal pair must print.
#include <hinoki/result.h>
#include <hinoki/test.h>

#include <array>
#include <atomic>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace {

enum class Wide : unsigned long long { all = ~0ULL };

struct Opaque {
  int number;
  bool operator==(const Opaque&) const = default;
};

using Numbers = std::vector<int>;
using Names = std::map<int, std::string>;
constexpr int plain[] = {1, 2, 3};

}  // namespace

HINOKI_TEST(equal_in_cxx) {
  HINOKI_CHECK_EQ(Wide::all, ~0ULL);
  HINOKI_CHECK_EQ(std::atomic<int>(5), 5U);
  HINOKI_CHECK_EQ(7, std::optional<unsigned>(7));
  HINOKI_CHECK_EQ(std::optional<int>(), std::nullopt);
  HINOKI_CHECK_EQ(plain, Numbers{1, 2, 3});
  HINOKI_CHECK_EQ(Numbers(2), std::array<unsigned char, 2>{});
  HINOKI_CHECK_EQ(std::string("ab"), "ab");
  HINOKI_CHECK_EQ(hinoki::Status(E_TMOUT), E_TMOUT);
  HINOKI_CHECK_EQ(0.5, 0.5F);
}

HINOKI_TEST(unequal_in_cxx) {
  HINOKI_CHECK_EQ(-1, ~0ULL);
  HINOKI_CHECK_EQ(Wide::all, -1);
  HINOKI_CHECK_EQ(std::atomic<int>(-1), ~0U);
  HINOKI_CHECK_EQ(std::optional<int>(-1), std::optional<unsigned>(~0U));
  HINOKI_CHECK_EQ(std::optional<int>(), 0);
  HINOKI_CHECK_EQ(plain, Numbers{1, 2});
  HINOKI_CHECK_EQ(Numbers{-1}, std::array{~0U});
  HINOKI_CHECK_EQ(Numbers(17), Numbers(18));
  HINOKI_CHECK_EQ(Names{}, Names{{1, "a"}});
  HINOKI_CHECK_EQ("ab", std::string_view("abc", 1));
  HINOKI_CHECK_EQ(hinoki::Status(E_TMOUT), E_OK);
  HINOKI_CHECK_EQ(std::array{Opaque{1}}, std::array{Opaque{2}});
  HINOKI_CHECK_EQ(Opaque{1}, Opaque{2});
}
