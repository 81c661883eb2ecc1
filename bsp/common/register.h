// Memory-mapped registers whose types carry their width and the way their bits behave.
#pragma once

#include <stdint.h>

namespace hinoki::board {

enum class Access { read_write, read_only, write_zero_clears };

// A register with named bits derives from this, so that another register's bit does not compile.
template <class Self, class Word>
class Register {
 public:
  template <int position, Access access = Access::read_write>
  struct Bit {
    static constexpr Word mask = 1U << position;
  };

  constexpr explicit Register(uintptr_t address) : address_(address) {}

  constexpr uintptr_t address() const { return address_; }
  Word read() const { return location(); }
  void write(Word value) const { location() = value; }
  // Replaces the bits of `mask`.
  void update(Word mask, Word value) const { write((read() & ~mask) | value); }

  template <int position, Access access>
  bool test(Bit<position, access> bit) const {
    return (read() & bit.mask) != 0;
  }
  template <int position>
  void set(Bit<position> bit) const {
    write(read() | bit.mask);
  }
  template <int position, Access access>
  requires(access != Access::read_only) void clear(Bit<position, access> bit) const {
    update(bit.mask, 0);
  }

 private:
  volatile Word& location() const { return *reinterpret_cast<volatile Word*>(address_); }

  uintptr_t address_;
};

using Register8 = Register<void, uint8_t>;
using Register16 = Register<void, uint16_t>;
using Register32 = Register<void, uint32_t>;

}  // namespace hinoki::board
