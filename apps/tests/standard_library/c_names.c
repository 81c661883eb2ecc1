// Parts of C11 that newlib leaves out, or gets wrong as it is usually configured.
#include <inttypes.h>  // first, since it once depended on another header

#include <complex.h>
#include <errno.h>
#include <fenv.h>
#include <hinoki/test.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

HINOKI_TEST(format_macros_cover_64_bits) {
  char text[48];
  snprintf(text, sizeof text, "%" PRIu64 " %" PRIxFAST64, UINT64_C(1) << 40, UINT_FAST64_MAX);
  HINOKI_CHECK_STR(text, "1099511627776 ffffffffffffffff");
  int64_t value = 0;
  HINOKI_CHECK_EQ(sscanf("-8589934592", "%" SCNd64, &value), 1);
  HINOKI_CHECK_EQ(value, -8589934592LL);
}

HINOKI_TEST(printf_converts_wide_arguments) {
  char text[32];
  HINOKI_CHECK_EQ(snprintf(text, sizeof text, "%ls|%6.2ls|%-3ls|%lc", L"wide", L"abc", L"é", L'x'),
                  17);
  HINOKI_CHECK_STR(text, "wide|    ab|\xe9  |x");
  errno = 0;
  HINOKI_CHECK(snprintf(text, sizeof text, "%ls", L"あ") < 0);
  HINOKI_CHECK_EQ(errno, EILSEQ);
  HINOKI_CHECK(snprintf(text, sizeof text, "%lc", L'あ') < 0);
}

HINOKI_TEST(wide_output_to_a_stream_is_bytes_and_mixes_with_narrow) {
  char text[32] = "";
  FILE* const file = fmemopen(text, sizeof text, "w");
  HINOKI_REQUIRE(file != NULL);
  HINOKI_CHECK_EQ(fwide(file, 0), 0);
  HINOKI_CHECK_EQ(fwprintf(file, L"%d %ls %s%c", 3, L"items", "\xc3", '\xa9'), 10);
  fprintf(file, " %d", 4);
  fputws(L"!", file);
  HINOKI_CHECK(fwide(file, -1) > 0);
  fclose(file);
  HINOKI_CHECK_STR(text, "3 items \xc3\xa9 4!");
}

HINOKI_TEST(scanf_leaves_what_is_not_part_of_a_number) {
  float number = 0;
  char rest[8] = "";
  HINOKI_CHECK_EQ(sscanf("100ergs", "%f%7s", &number, rest), 2);
  HINOKI_CHECK(number == 100);
  HINOKI_CHECK_STR(rest, "ergs");
  HINOKI_CHECK_EQ(sscanf("1.2345", "%3f%7s", &number, rest), 2);
  HINOKI_CHECK_STR(rest, "345");
  HINOKI_CHECK_EQ(sscanf("-x", "%f", &number), 0);
  HINOKI_CHECK_EQ(sscanf("5 % a", "%*f%% %c", rest), 1);
  int length = 0;
  HINOKI_CHECK_EQ(swscanf(L"1e+  %x", L"%fe+ %%%n", &number, &length), 1);
  HINOKI_CHECK_EQ(length, 6);
  HINOKI_CHECK_EQ(swscanf(L"b1", L"a%d", &length), 0);
}

HINOKI_TEST(a_hexadecimal_prefix_needs_a_digit) {
  static const char text[] = "0xg";
  static const wchar_t wide[] = L"-0x";
  char* end = NULL;
  wchar_t* wide_end = NULL;
  HINOKI_CHECK(strtol(text, &end, 0) == 0 && end == text + 1);
  HINOKI_CHECK(strtoull(text, &end, 16) == 0 && end == text + 1);
  HINOKI_CHECK(wcstoimax(wide, &wide_end, 16) == 0 && wide_end == wide + 2);
  HINOKI_CHECK_EQ(strtoul("0XaF", NULL, 0), 0xaf);
}

HINOKI_TEST(wide_scanf_takes_any_number_of_leading_zeros) {
  int numbers[2] = {0};
  int length = 0;
  const wchar_t* const text =
      L"-00000000000000000000000000000000000000000012 0x000000000000000000000000000000000000001f";
  HINOKI_CHECK_EQ(swscanf(text, L"%d %i%n", &numbers[0], &numbers[1], &length), 2);
  HINOKI_CHECK(numbers[0] == -12 && numbers[1] == 31 && length == (int)wcslen(text));
}

HINOKI_TEST(numbered_arguments_fail) {
  char text[8];
  const char* volatile format = "%2$d %1$d";
  HINOKI_CHECK(snprintf(text, sizeof text, format, 1, 2) < 0 && errno == EINVAL);
}

HINOKI_TEST(strings_convert_as_their_characters_do) {
  wchar_t wide[2] = {0};
  char text[4];
  const wchar_t* rest = L"あ";
  HINOKI_CHECK(mbstowcs(NULL, "abc", 0) == 3 && wcstombs(NULL, L"ab", 0) == 2);
  HINOKI_CHECK(mbstowcs(wide, "\xe9", 2) == 1 && wide[0] == L'é');
  HINOKI_CHECK(mbtowc(wide, "\xe8", 1) == 1 && wide[0] == L'è');
  HINOKI_CHECK_EQ(wcstombs(text, rest, sizeof text), (size_t)-1);
  HINOKI_CHECK_EQ(wcrtomb(text, *rest, NULL), (size_t)-1);
  HINOKI_CHECK_EQ(wcsrtombs(text, &rest, sizeof text, NULL), (size_t)-1);
}

HINOKI_TEST(time_zones_hold_after_2038) {
  const time_t summer_of_2097 = 4025920000;
  char text[16];
  setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
  strftime(text, sizeof text, "%R %Z", localtime(&summer_of_2097));
  HINOKI_CHECK_STR(text, "09:06 CEST");
  setenv("TZ", "<+09>-9", 1);
  strftime(text, sizeof text, "%R %Z", localtime(&summer_of_2097));
  HINOKI_CHECK_STR(text, "16:06 +09");
}

HINOKI_TEST(wide_characters_change_case_by_name) {
  HINOKI_CHECK_EQ(towctrans(L'a', wctrans("toupper")), L'A');
  HINOKI_CHECK_EQ(towctrans(L'A', wctrans("tolower")), L'a');
}

HINOKI_TEST(unicode_characters_convert_as_wide_ones_do) {
  mbstate_t state = {0};
  char16_t unit = 0;
  char byte = 0;
  HINOKI_CHECK_EQ(mbrtoc16(&unit, "\xe9", 1, &state), 1);
  HINOKI_CHECK_EQ(unit, 0xe9);
  HINOKI_CHECK_EQ(mbrtoc32(NULL, "", 1, &state), 0);
  HINOKI_CHECK_EQ(mbrtoc32(NULL, "a", 0, &state), (size_t)-2);
  HINOKI_CHECK_EQ(c32rtomb(&byte, U'z', &state), 1);
  HINOKI_CHECK_EQ(byte, 'z');
  HINOKI_CHECK_EQ(c16rtomb(&byte, u'あ', &state), (size_t)-1);
}

HINOKI_TEST(timespec_get_reads_the_calendar_clock) {
  struct timespec now = {-1, -1};
  HINOKI_CHECK_EQ(timespec_get(&now, TIME_UTC), TIME_UTC);
  HINOKI_CHECK(time(NULL) - now.tv_sec <= 1 && now.tv_nsec >= 0);
  HINOKI_CHECK_EQ(timespec_get(&now, 77), 0);
}

HINOKI_TEST(the_floating_point_environment_rounds_to_nearest) {
  fenv_t environment;
  HINOKI_CHECK_EQ(fegetround(), FE_TONEAREST);
  HINOKI_CHECK_EQ(fesetround(FE_TONEAREST), 0);
  HINOKI_CHECK(fesetround(FE_TONEAREST + 1) != 0);
  HINOKI_CHECK_EQ(feholdexcept(&environment), 0);
  HINOKI_CHECK_EQ(feclearexcept(FE_ALL_EXCEPT), 0);
  HINOKI_CHECK_EQ(fetestexcept(FE_ALL_EXCEPT), 0);
  HINOKI_CHECK_EQ(fesetenv(FE_DFL_ENV), 0);
}

HINOKI_TEST(results_that_are_integers_are_exact) {
  volatile double power = 0x1p29;
  volatile double eleven = 11;
  HINOKI_CHECK(log2(power) == 29);
  HINOKI_CHECK(tgamma(eleven) == 3628800);
  HINOKI_CHECK(creall(cexpl(CMPLXL(eleven - 11, 0))) == 1);
}
