#include <errno.h>
#include <uchar.h>

namespace {

constexpr auto invalid = static_cast<size_t>(-1);
constexpr auto incomplete = static_cast<size_t>(-2);
constexpr auto left_over = static_cast<size_t>(-3);

template <class Unit>
size_t from_byte(Unit* unit, const char* text, size_t size) {
  if (text == nullptr) return 0;
  if (size == 0) return incomplete;
  if (unit != nullptr) *unit = static_cast<unsigned char>(*text);
  return *text != '\0' ? 1 : 0;
}

size_t refuse() {
  errno = EILSEQ;
  return invalid;
}

size_t to_byte(char* text, char32_t code) {
  if (text == nullptr) return 1;
  if (code > 0xff) return refuse();
  *text = static_cast<char>(code);
  return 1;
}

// Takes the UTF-8 unit that the last call kept, or 0.
int take_kept(mbstate_t& state) {
  const int unit = state.__count;
  state.__count = 0;
  return unit;
}

}  // namespace

[[gnu::weak]] size_t mbrtoc16(char16_t* unit, const char* text, size_t size, mbstate_t* /*state*/) {
  return from_byte(unit, text, size);
}

[[gnu::weak]] size_t mbrtoc32(char32_t* unit, const char* text, size_t size, mbstate_t* /*state*/) {
  return from_byte(unit, text, size);
}

[[gnu::weak]] size_t c16rtomb(char* text, char16_t unit, mbstate_t* /*state*/) {
  return to_byte(text, unit);
}

[[gnu::weak]] size_t c32rtomb(char* text, char32_t unit, mbstate_t* /*state*/) {
  return to_byte(text, unit);
}

[[gnu::weak]] size_t mbrtoc8(char8_t* unit, const char* text, size_t size, mbstate_t* state) {
  static mbstate_t own_state;
  if (state == nullptr) state = &own_state;
  char32_t code = take_kept(*state);
  const size_t result = code != 0 ? left_over : from_byte(&code, text, size);
  if (result == 1 && code >= 0x80) {
    state->__count = static_cast<int>(0x80 | (code & 0x3f));
    code = 0xc0 | code >> 6;
  }
  if (unit != nullptr && text != nullptr && result != incomplete) *unit = code;
  return result;
}

[[gnu::weak]] size_t c8rtomb(char* text, char8_t unit, mbstate_t* state) {
  static mbstate_t own_state;
  if (state == nullptr) state = &own_state;
  const int first = take_kept(*state);
  if (text == nullptr) return 1;
  if (first != 0) {
    return (unit & 0xc0) == 0x80 ? to_byte(text, (first & 3) << 6 | (unit & 0x3f)) : refuse();
  }
  if (unit < 0x80) return to_byte(text, unit);
  if (unit != 0xc2 && unit != 0xc3) return refuse();
  state->__count = unit;
  return 0;
}
