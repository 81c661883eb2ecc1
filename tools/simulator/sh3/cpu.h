#pragma once

#include <array>
#include <cstdint>

#include "simulator/core/bits.h"
#include "simulator/core/bus.h"
#include "simulator/decoder.h"
#include "simulator/sh3/instructions.h"

namespace hinoki::simulator::sh3 {

enum class Special : std::uint8_t { sr, gbr, vbr, ssr, spc, mach, macl, pr };

/// Values of EXPEVT.
enum class Exception : std::uint16_t {
  manual_reset = 0x020,
  read_address_error = 0x0E0,
  write_address_error = 0x100,
  trap = 0x160,
  illegal_instruction = 0x180,
  illegal_slot = 0x1A0,
  user_break = 0x1E0,
};

/// Bits of SR.
namespace status {
inline constexpr std::uint32_t t = 1U << 0;
inline constexpr std::uint32_t s = 1U << 1;
inline constexpr std::uint32_t imask = 15U << 4;
inline constexpr std::uint32_t q = 1U << 8;
inline constexpr std::uint32_t m = 1U << 9;
inline constexpr std::uint32_t dsp = 1U << 12;
inline constexpr std::uint32_t bl = 1U << 28;
inline constexpr std::uint32_t rb = 1U << 29;
inline constexpr std::uint32_t md = 1U << 30;
}  // namespace status

struct CpuState {
  std::array<std::uint32_t, 16> r{};
  std::array<std::uint32_t, 8> other_bank{};
  /// Indexed by Special. SR is here without T.
  std::array<std::uint32_t, 8> specials{};
  bool t = false;
  /// The instruction that is running, or will run next.
  std::uint32_t pc = 0;
  /// Set while `pc` is a delay slot, which `branch_target` follows.
  bool in_slot = false;
  std::uint32_t branch_target = 0;
  /// The address bit that the current mode must not use.
  std::uint32_t privileged_space = 0;
  bool sleeping = false;
  std::uint64_t instructions = 0;

  // The exception registers, which the board maps.
  std::uint32_t tra = 0;
  std::uint32_t expevt = 0;
  std::uint32_t intevt = 0;
  std::uint32_t intevt2 = 0;
  std::uint32_t tea = 0;
};

/// The SH-3, little endian, with its MMU off.
class Cpu : public CpuState {
 public:
  using State = CpuState;
  static constexpr std::string_view arch = "sh3";
  static constexpr unsigned gdb_register_count = 59;

  explicit Cpu(AddressSpace& space) : bus(space), table_(&opcode_table()) {}

  Bus<std::endian::little> bus;
  /// Where the running instruction goes on.
  std::uint32_t next_pc = 0;

  // For the engine.
  void reset(ResetKind kind);
  void jump(std::uint32_t address);
  void execute() {
    if (in_slot) {
      execute_slot();
      return;
    }
    if ((pc & (privileged_space | 1)) != 0) [[unlikely]] {
      address_error(pc, Exception::read_address_error);
    }
    const Opcode opcode = fetch();
    next_pc = pc + 2;
    perform((*table_)[opcode], opcode);
    pc = next_pc;
  }
  [[nodiscard]] bool in_delay_slot() const { return in_slot; }
  [[nodiscard]] bool indivisible() const { return in_slot; }
  [[nodiscard]] unsigned mask_level() const { return flag(status::bl) ? 16 : imask(); }
  [[nodiscard]] bool accepts(const Request& request) const {
    return !in_slot && request.level > (sleeping ? imask() : mask_level());
  }
  void interrupt(const Request& request);
  [[nodiscard]] std::uint32_t stack_pointer() const { return r[15]; }
  [[nodiscard]] std::uint32_t first_argument() const { return r[4]; }
  [[nodiscard]] std::uint32_t gdb_register(unsigned number) const;
  void set_gdb_register(unsigned number, std::uint32_t value);

  // For instructions.
  std::uint32_t& operator[](Special name) { return specials[static_cast<unsigned>(name)]; }
  std::uint32_t operator[](Special name) const { return specials[static_cast<unsigned>(name)]; }
  [[nodiscard]] std::uint32_t sr() const { return (*this)[Special::sr] | (t ? status::t : 0); }
  void set_sr(std::uint32_t value);
  [[nodiscard]] bool flag(std::uint32_t mask) const { return ((*this)[Special::sr] & mask) != 0; }
  /// For S, Q and M, which have no side effects.
  void set_flag(std::uint32_t mask, bool value) {
    (*this)[Special::sr] = with_bits((*this)[Special::sr], mask, value);
  }

  /// Sign-extends, as every load does.
  template <unsigned size>
  std::uint32_t read(std::uint32_t address) {
    if ((address & (privileged_space | (size - 1))) != 0) [[unlikely]] {
      address_error(address, Exception::read_address_error);
    }
    return sign_extend<8 * size>(bus.read<size>(address));
  }
  template <unsigned size>
  void write(std::uint32_t address, std::uint32_t value) {
    if ((address & (privileged_space | (size - 1))) != 0) [[unlikely]] {
      address_error(address, Exception::write_address_error);
    }
    bus.write<size>(address, value);
  }

  void branch_after_slot(std::uint32_t target) {
    in_slot = true;
    branch_target = target;
  }
  void require_privilege() {
    if (!flag(status::md)) illegal();
  }
  [[noreturn]] void illegal();
  /// Enters the handler between instructions, so that it returns to `return_address`.
  void take_exception(Exception cause, std::uint32_t return_address);

 private:
  [[nodiscard]] unsigned imask() const { return ((*this)[Special::sr] & status::imask) >> 4; }
  [[nodiscard]] bool in_bank_1() const { return flag(status::md) && flag(status::rb); }

  Opcode fetch() {
    return static_cast<Opcode>(load_bytes<std::endian::little>(bus.code_window(pc).at(pc), 2));
  }
  void perform(const Instruction& instruction, Opcode opcode) {
    bus.now += instruction.states;
    instruction.execute(*this, opcode);
  }
  void execute_slot() {
    const Opcode opcode = fetch();
    const Instruction& instruction = (*table_)[opcode];
    if (instruction.illegal_in_slot) illegal();
    perform(instruction, opcode);
    in_slot = false;
    pc = branch_target;
  }

  [[noreturn]] void address_error(std::uint32_t address, Exception cause);
  [[noreturn]] void abandon(Exception cause);
  void enter_handler(std::uint32_t offset, std::uint32_t return_address);

  const OpcodeTable* table_;
};

}  // namespace hinoki::simulator::sh3
