// The SH7727's real-time clock, behind the calendar. It holds the years 2000 to 2099. It has no
// flag for having been set, so a time counts only if its weekday is right.
#include <hinoki/calendar.h>

#include "common/register.h"
#include "services/devices.h"

namespace hinoki::board::rtc {
namespace {

enum Field { second, minute, hour, weekday, day, month, year, field_count };

constexpr Register8 r64cnt{0xfffffec0};  // 128 steps a second
constexpr Register8 counter(int field) { return Register8{0xfffffec2U + 2 * field}; }
constexpr Register8 rcr1{0xfffffedc};
constexpr Register8 rcr2{0xfffffede};
constexpr uint8_t rcr1_carry = 0x80;
constexpr uint8_t rcr2_oscillator = 0x08;
constexpr uint8_t rcr2_reset_divider = 0x02;
constexpr uint8_t rcr2_run = 0x01;

constexpr time_t start_of_2000 = 946'684'800;
constexpr uint32_t seconds_per_day = 86'400;
constexpr uint32_t days_held = 36'525;

uint32_t days_in_month(unsigned in_year, unsigned number) {
  if (number == 2) return in_year % 4 == 0 ? 29 : 28;
  return 30 + (number + number / 8) % 2;
}

uint32_t days_before_year(unsigned number) { return 365 * number + (number + 3) / 4; }
// Sunday is 0, and 2000 began on a Saturday.
uint8_t weekday_of(uint32_t days) { return (days + 6) % 7; }

bool read_fields(uint8_t (&fields)[field_count], uint8_t& fraction) {
  static constexpr uint8_t highest[field_count] = {59, 59, 23, 6, 31, 12, 99};
  const MaskedScope masked;
  do {
    rcr1.update(rcr1_carry, 0);
    fraction = r64cnt.read() & 0x7f;
    for (int field = 0; field < field_count; ++field) fields[field] = counter(field).read();
  } while ((rcr1.read() & rcr1_carry) != 0);
  for (int field = 0; field < field_count; ++field) {
    const uint8_t digits = fields[field];
    fields[field] = digits / 16 * 10 + digits % 16;
    if (digits % 16 > 9 || fields[field] > highest[field]) return false;
  }
  return fields[month] != 0 && fields[day] != 0 &&
         fields[day] <= days_in_month(fields[year], fields[month]);
}

void write_fields(const uint8_t (&fields)[field_count]) {
  const MaskedScope masked;
  rcr2.update(rcr2_run, rcr2_reset_divider);
  for (int field = 0; field < field_count; ++field) {
    counter(field).write(fields[field] / 10 * 16 + fields[field] % 10);
  }
  rcr2.update(rcr2_reset_divider, rcr2_oscillator | rcr2_run);
}

}  // namespace
}  // namespace hinoki::board::rtc

// An app may have a clock of its own.
[[gnu::weak]] bool hinoki_real_time_clock_read(timespec* time) {
  using namespace hinoki::board::rtc;
  uint8_t fields[field_count];
  uint8_t fraction = 0;
  if (!read_fields(fields, fraction)) return false;
  uint32_t days = days_before_year(fields[year]) + fields[day] - 1;
  for (unsigned past = 1; past < fields[month]; ++past) days += days_in_month(fields[year], past);
  time->tv_sec = start_of_2000 + (days * seconds_per_day + fields[hour] * 3600 +
                                  fields[minute] * 60 + fields[second]);
  time->tv_nsec = fraction * (1'000'000'000 / 128);
  return fields[weekday] == weekday_of(days);
}

[[gnu::weak]] void hinoki_real_time_clock_write(const timespec* time) {
  using namespace hinoki::board::rtc;
  const time_t since_2000 = time->tv_sec - start_of_2000;
  const bool is_held = since_2000 >= 0 && since_2000 < time_t{days_held} * seconds_per_day;
  const uint32_t seconds = is_held ? since_2000 : 0;
  uint32_t days = seconds / seconds_per_day;
  uint8_t fields[field_count];
  fields[second] = seconds % 60;
  fields[minute] = seconds / 60 % 60;
  fields[hour] = seconds / 3600 % 24;
  fields[weekday] = weekday_of(is_held ? days : days + 1);
  fields[year] = days * 4 / 1461;
  days -= days_before_year(fields[year]);
  for (fields[month] = 1; days >= days_in_month(fields[year], fields[month]); ++fields[month]) {
    days -= days_in_month(fields[year], fields[month]);
  }
  fields[day] = days + 1;
  write_fields(fields);
}
