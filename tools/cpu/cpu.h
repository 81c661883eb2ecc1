// All that the host tool knows of a CPU. Nothing outside this folder asks which one it has.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/instruction.h"
#include "simulator/decoder.h"

namespace hinoki::cpu {

/// By GDB's numbers, as is every register in this file.
using Registers = std::vector<std::uint32_t>;

/// The memory of a stopped board.
class Memory {
 public:
  virtual std::uint32_t read_word(Address address) = 0;
  virtual void write_word(Address address, std::uint32_t value) = 0;

 protected:
  ~Memory() = default;
};

enum class Unwinding : std::uint8_t { eh_frame, arm_index };

/// How the CPU's linker writes an image.
struct Format {
  std::vector<unsigned> elf_machines;
  /// A C name gets a leading underscore.
  bool prefixes_symbols;
  /// A relocation against a section keeps its offset in the patched word.
  bool has_addends_in_place;
  Unwinding unwinding;
  /// How far after a call that starts with these two bytes it returns. 0 if they start no call.
  unsigned (*return_distance)(std::uint32_t opcode);
};

/// The frames that the port's port.h describes, from which a debugger recovers a task's registers.
struct Frames {
  /// An entry routine that keeps the address of the interrupted code's frame on its own stack.
  struct Entry {
    std::string_view function;
    unsigned offset;
  };

  /// The registers in the last words of a SwitchFrame.
  std::vector<unsigned> switch_order;
  /// The registers of an InterruptFrame.
  std::vector<unsigned> interrupt_order;
  /// Unpacks what else such a frame's words say, once they are in the registers.
  void (*finish_interrupt)(Registers&) = [](Registers&) {};
  /// Completes the registers of a task that is at its first instruction.
  void (*finish_start)(Registers&) = [](Registers&) {};
  std::vector<Entry> entries{};
  /// For a CPU that stacks the frame itself: the return address of a handler that interrupted
  /// another.
  std::optional<Address> return_to_handler{};
  /// For a CPU that gives tasks a stack pointer of their own. On the others, the top word of the
  /// system stack points at an interrupted task's frame.
  std::optional<unsigned> task_stack_pointer{};
  /// The bits of the status register that name the running handler, if any do.
  std::uint32_t handler_bits = 0;
};

/// What GCC's code for the CPU does that its instructions alone do not tell.
struct Idioms {
  /// The bits of a function pointer that are its address.
  std::uint32_t function_pointer_bits = ~0U;
  /// A `switch` may call a helper of libgcc, which reads a table that follows the call.
  bool has_switch_helpers = false;
  /// The pairs of bytes that may follow a table within a function, to align what comes next.
  std::vector<std::array<std::uint8_t, 2>> padding{};
};

/// For a CPU that cannot single-step, where the host plants traps for the serial GDB stub.
/// An opcode is an instruction's first two bytes.
struct Stepping {
  /// The instruction that enters the stub, in the order of memory.
  std::string_view trap;
  /// The bits of the status register that keep interrupts out during a step.
  std::uint32_t mask;
  /// Carries out an instruction that reads or writes the mask. False for any other.
  bool (*emulate)(Memory&, Registers&, std::uint32_t opcode);
  /// Where a jump, call or return through a register or memory leads. Throws Error if the stub
  /// could not follow it.
  Address (*indirect_target)(Memory&, const Registers&, std::uint32_t opcode);
  /// Whether an instruction that is not emulated must run with the program's own mask.
  bool (*needs_true_mask)(std::uint32_t opcode);
};

struct Cpu {
  /// A board's `arch`, and the folder in sdk/arch.
  std::string_view arch;
  bool big_endian;
  /// The bits of a pointer or return address that say where the code is.
  std::uint32_t code_address_bits;
  Format format;

  int stack_pointer;
  unsigned pc;
  unsigned status;
  /// The simulator's mask level while the kernel has the CPU locked.
  unsigned lock_level;

  int first_argument;
  int argument_count;
  /// A bit for each general register that a callee need not preserve.
  unsigned scratch_registers;
  /// Those of them that can hold its result.
  unsigned result_registers = 3;
  /// The registers that `decode` keeps for the parts of a general register, which change with it.
  std::vector<int> (*parts_of)(int number) = [](int) { return std::vector<int>(); };
  /// Where a call leaves its return address. Nothing if it pushes it.
  std::optional<unsigned> return_register;
  /// The same, if a return can be an ordinary jump through it; otherwise other_register.
  int link_register;
  /// What a call instruction pushes.
  int call_bytes;
  Frames frames;

  unsigned longest_instruction;
  /// An instruction that `bytes` cut short is undefined.
  simulator::Decoded (*disassemble)(Address address, std::span<const std::uint8_t> bytes);
  /// What an instruction does to the registers and the stack.
  Instruction (*decode)(const Code& code, Address address);
  /// The instructions that can lower the interrupt mask, by Decoded::name.
  std::vector<std::string_view> unmasking;
  Idioms idioms{};
  std::optional<Stepping> stepping{};

  /// For editors: a target that Clang has, whose types have the same sizes, alignment and order.
  std::vector<std::string_view> clang_flags;

  std::string_view gdb_architecture;
  /// The <feature> elements of GDB's target description, where its built-in ones do not serve.
  std::string (*gdb_features)(std::size_t register_count) = [](std::size_t) {
    return std::string();
  };
};

/// Each is defined in the file of its name, and listed in cpu.cpp.
const Cpu& sh3();
const Cpu& h8300h();
const Cpu& armv6m();

/// Throws Error.
const Cpu& named(std::string_view arch);
/// Null for a CPU that has no description.
const Cpu* of_elf_machine(unsigned machine);

}  // namespace hinoki::cpu
