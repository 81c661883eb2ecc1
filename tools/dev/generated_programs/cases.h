// What the generated cases share with driver.c, which runs them.
#pragma once

#include <stdint.h>

struct Case {
  const char* name;
  uint32_t (*digest)(void);
};

// Ends with a null name.
extern const struct Case cases[];

typedef uint32_t Expression(uint32_t a, uint32_t b, uint32_t c, const uint8_t* bytes);
typedef uint64_t FieldOperation(void* structure, uint64_t operand);

// An expression also stores its steps here, so that they stay alive beside their tests.
extern volatile uint32_t seen;

// `special` are the values that the expression mentions, and so is likely to treat apart.
uint32_t try_expression(Expression* expression, const uint32_t* special, int special_count);

// `set` fills the field and its neighbours; `others` reads the neighbours and `get` the field.
// The list of operations ends with a null.
uint32_t try_field(FieldOperation* set, FieldOperation* get, FieldOperation* others,
                   FieldOperation* const* operations);
