// The classic locale's facets are made when first used. No program should be able to tell.
#include <hinoki/test.h>

#include <iomanip>
#include <iostream>
#include <locale>
#include <sstream>

namespace {

struct Grouped : std::numpunct<char> {
  char do_thousands_sep() const override { return '\''; }
  std::string do_grouping() const override { return "\3"; }
};

struct Shouting : std::ctype<wchar_t> {
  wchar_t do_widen(char /*letter*/) const override { return L'!'; }
};

struct OwnFacet : std::locale::facet {
  static inline std::locale::id id;
};

std::string printed(const std::locale& locale) {
  std::ostringstream text;
  text.imbue(locale);
  text << 1234567;
  return text.str();
}

}  // namespace

HINOKI_TEST(a_replaced_facet_is_used_and_can_be_put_back) {
  const std::locale& classic = std::locale::classic();
  const std::locale grouped(classic, new Grouped);
  HINOKI_CHECK_EQ(printed(grouped), "1'234'567");
  HINOKI_CHECK_EQ(printed(std::locale(classic, grouped, std::locale::numeric)), "1'234'567");
  HINOKI_CHECK_EQ(printed(std::locale(grouped, classic, std::locale::numeric)), "1234567");
  HINOKI_CHECK_EQ(printed(std::locale(grouped, "C", std::locale::all)), "1234567");

  using WideTypes = std::ctype<wchar_t>;
  const std::locale shouting(classic, new Shouting);
  HINOKI_CHECK_EQ(std::use_facet<WideTypes>(shouting).widen('a'), L'!');
  HINOKI_CHECK(&std::use_facet<WideTypes>(shouting.combine<WideTypes>(classic)) ==
               &std::use_facet<const WideTypes>(classic));
}

HINOKI_TEST(only_the_standard_facets_are_in_every_locale) {
  const std::locale classic;
  HINOKI_CHECK(std::has_facet<std::messages<wchar_t>>(classic));
  HINOKI_CHECK(!std::has_facet<OwnFacet>(classic) && !std::has_facet<Shouting>(classic));
  HINOKI_CHECK_THROWS(std::bad_cast, std::use_facet<Shouting>(classic));
  HINOKI_CHECK_THROWS(std::runtime_error, static_cast<void>(classic.combine<OwnFacet>(classic)));
  HINOKI_CHECK(std::has_facet<OwnFacet>(std::locale(classic, new OwnFacet)));
  HINOKI_CHECK_THROWS(std::runtime_error, std::locale("de_DE"));
}

HINOKI_TEST(the_wide_streams_are_ready) {
  HINOKI_CHECK(std::wcin.tie() == &std::wcout && (std::wcerr.flags() & std::ios::unitbuf) != 0);
  HINOKI_CHECK(std::wcout << L"wide " << 2.5 << std::endl);
}
