#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "simulator/core/bits.h"
#include "simulator/core/bus.h"
#include "simulator/decoder.h"
#include "simulator/h8300h/instructions.h"

namespace hinoki::simulator::h8300h {

inline constexpr std::uint32_t address_mask = 0xFFFFFF;
inline constexpr std::uint32_t even_address_mask = address_mask - 1;

/// Bits of CCR.
namespace flags {
inline constexpr std::uint32_t c = 0x01;
inline constexpr std::uint32_t v = 0x02;
inline constexpr std::uint32_t z = 0x04;
inline constexpr std::uint32_t n = 0x08;
inline constexpr std::uint32_t h = 0x20;
inline constexpr std::uint32_t ui = 0x40;
inline constexpr std::uint32_t i = 0x80;
}  // namespace flags

/// The levels of requests: IPR priorities 0 and 1, and NMI.
inline constexpr unsigned low_level = 1;
inline constexpr unsigned high_level = 2;
inline constexpr unsigned nmi_level = 3;

struct CpuState {
  std::array<std::uint32_t, 8> er{};
  std::uint32_t ccr = 0;
  /// The instruction that is running, or will run next.
  std::uint32_t pc = 0;
  /// SYSCR.UE is 0, which makes UI a second mask bit.
  bool ui_masks = false;
  bool sleeping = false;
  std::uint64_t instructions = 0;
  /// No interrupt is accepted while `instructions` has this value.
  std::uint64_t shielded = 0;
};

/// The H8/300H in advanced mode.
class Cpu : public CpuState {
 public:
  using State = CpuState;
  static constexpr std::string_view arch = "h8300h";
  static constexpr unsigned gdb_register_count = 13;

  explicit Cpu(AddressSpace& space);

  Bus<std::endian::big> bus;
  /// Where the running instruction goes on.
  std::uint32_t next_pc = 0;

  // For the engine.
  void reset(ResetKind kind);
  void jump(std::uint32_t address);
  void execute() {
    const Window& code = bus.code_window(pc);
    Prepared& prepared = prepared_[pc / 2 % prepared_count];
    if (std::memcmp(prepared.bytes.data(), code.at(pc), longest_instruction) != 0) [[unlikely]] {
      prepared = prepare(code.at(pc));
    }
    bus.now += prepared.fetches * code.cost.wider + prepared.internal_states;
    next_pc = pc + prepared.length;
    prepared.execute(*this, prepared.fields);
    pc = next_pc & even_address_mask;
  }
  [[nodiscard]] static bool in_delay_slot() { return false; }
  [[nodiscard]] bool indivisible() const { return instructions == shielded; }
  [[nodiscard]] unsigned mask_level() const {
    if (!flag(flags::i)) return 0;
    return ui_masks && !flag(flags::ui) ? low_level : high_level;
  }
  [[nodiscard]] bool accepts(const Request& request) const {
    return request.level > mask_level() && !indivisible();
  }
  void interrupt(const Request& request);
  [[nodiscard]] std::uint32_t stack_pointer() const { return er[7]; }
  [[nodiscard]] std::uint32_t first_argument() const { return er[0]; }
  [[nodiscard]] std::uint32_t gdb_register(unsigned number) const;
  void set_gdb_register(unsigned number, std::uint32_t value);

  // For instructions.
  [[nodiscard]] bool flag(std::uint32_t mask) const { return (ccr & mask) != 0; }
  void set_flag(std::uint32_t mask, bool value) { ccr = with_bits(ccr, mask, value); }

  /// The bus is 16 bits wide, and ignores bit 0 of a word's address.
  template <unsigned size>
  std::uint32_t read(std::uint32_t address) {
    if constexpr (size == 4) {
      return bus.read_pair(address & even_address_mask);
    } else {
      return bus.read<size>(address & address_mask & ~(size - 1));
    }
  }
  template <unsigned size>
  void write(std::uint32_t address, std::uint32_t value) {
    if constexpr (size == 4) {
      bus.write_pair(address & even_address_mask, value);
    } else {
      bus.write<size>(address & address_mask & ~(size - 1), value);
    }
  }
  void push(std::uint32_t value);
  std::uint32_t pop();
  /// Saves CCR and `return_address`, masks interrupts and returns the handler's address.
  std::uint32_t enter_vector(unsigned number, std::uint32_t return_address);

 private:
  /// A decoded instruction, with the bytes that it came from. Comparing those on every use means
  /// that nothing need watch for code being overwritten.
  struct Prepared {
    std::array<std::uint8_t, longest_instruction> bytes{};
    std::uint8_t length = 2;
    std::uint8_t fetches = 1;
    std::uint8_t internal_states = 0;
    Fields fields;
    void (*execute)(Cpu&, const Fields&) = nullptr;
  };
  static constexpr std::size_t prepared_count = 8192;

  static Prepared prepare(const std::uint8_t* bytes);

  std::vector<Prepared> prepared_;
};

}  // namespace hinoki::simulator::h8300h
