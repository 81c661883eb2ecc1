// Runs the generated cases. On the host it prints their digests; a board is given those, and names
// each case that differs.
#include <stdio.h>

#include "cases.h"

volatile uint32_t seen;

static uint32_t mix(uint32_t digest, uint32_t value) {
  digest = (digest ^ value) * 0x9e3779b1U;
  return digest ^ digest >> 16;
}

static uint32_t mix_wide(uint32_t digest, uint64_t value) {
  return mix(mix(digest, (uint32_t)value), (uint32_t)(value >> 32));
}

// Flags go wrong where a sum wraps, or where only one half of it is zero.
static uint32_t awkward_value(uint32_t choice, const uint32_t* special, int special_count) {
  static const uint32_t edges[] = {0,      1,       0x7f,       0x80,       0xff,       0x7fff,
                                   0x8000, 0x10000, 0x7fffffff, 0x80000000, 0xffff0000, ~0U};
  static const uint32_t nudges[] = {0, 0, 0, 0, 1, ~0U, 0x100, 0x10000};
  const uint32_t kind = choice & 7;
  const uint16_t index = (uint16_t)(choice >> 16);
  if (kind < 2) return choice;
  if (kind < 5) return edges[index % (sizeof edges / sizeof *edges)];
  const uint32_t value = special[index % special_count];
  return (kind == 5 ? value : -value) + nudges[choice >> 3 & 7];
}

uint32_t try_expression(Expression* expression, const uint32_t* special, int special_count) {
  uint32_t digest = 0;
  uint32_t choice = 1;
  for (int round = 0; round < 24; ++round) {
    uint32_t values[3];
    for (int index = 0; index < 3; ++index) {
      choice = mix(choice, 1);
      values[index] = awkward_value(choice, special, special_count);
    }
    const uint8_t bytes[] = {(uint8_t)choice, (uint8_t)values[0], (uint8_t)(choice >> 8),
                             (uint8_t)values[1]};
    seen = 0;
    digest = mix(digest, expression(values[0], values[1], values[2], bytes));
    digest = mix(digest, seen);
  }
  return digest;
}

uint32_t try_field(FieldOperation* set, FieldOperation* get, FieldOperation* others,
                   FieldOperation* const* operations) {
  static const uint64_t pairs[][2] = {{0, ~0ULL},
                                      {~0ULL, 1},
                                      {0x5aa5c33c0ff09669, 0x0123456789abcdef},
                                      {0xa55a3cc3f00f6996, 0xa55a3cc3f00f6996}};
  static uint64_t structure[3];
  uint32_t digest = 0;
  for (; *operations != NULL; ++operations) {
    for (unsigned index = 0; index < sizeof pairs / sizeof *pairs; ++index) {
      set(structure, pairs[index][0]);
      digest = mix_wide(digest, (*operations)(structure, pairs[index][1]));
      digest = mix_wide(digest, get(structure, 0));
      digest = mix(digest, (uint32_t)others(structure, 0));
    }
  }
  return digest;
}

int main(void) {
  int wrong = 0;
  for (int index = 0; cases[index].name != NULL; ++index) {
    const uint32_t digest = cases[index].digest();
#ifdef DIGESTS
    static const uint32_t expected[] = {DIGESTS};
    if (digest == expected[index]) continue;
    puts(cases[index].name);
    wrong = 1;
#else
    printf("%luU,", (unsigned long)digest);
#endif
  }
  return wrong;
}
