// Armv6-M, such as the Cortex-M0.

#include <elf.h>

#include "cpu/cpu.h"
#include "cpu/effects.h"
#include "simulator/armv6m/cpu.h"

namespace hinoki::cpu {
namespace arm {

constexpr unsigned sp = 13;
constexpr unsigned lr = 14;
constexpr unsigned pc = 15;
constexpr unsigned xpsr = 16;
constexpr unsigned psp = 18;

// This bit of the saved xPSR says that a word was skipped to align the frame.
void finish_interrupt(Registers& registers) { registers.at(sp) += registers.at(xpsr) >> 7 & 4; }

void finish_start(Registers& registers) {
  constexpr std::uint32_t thumb_state = 1 << 24;
  registers.at(xpsr) = thumb_state;
  // The assembler's debug information counts a Thumb function's first byte to the one before.
  registers.at(pc) += 2;
}

std::string register_element(std::string_view name, std::string_view type = "uint32") {
  return fmt::format(R"(<reg name="{}" bitsize="32" type="{}"/>)", name, type);
}

std::string cortex_m_features(std::size_t register_count) {
  constexpr std::size_t core_registers = 17;
  std::string xml = R"(<feature name="org.gnu.gdb.arm.m-profile">)";
  for (int number = 0; number <= 12; ++number) xml += register_element(fmt::format("r{}", number));
  xml += register_element("sp", "data_ptr") + register_element("lr") +
         register_element("pc", "code_ptr") + register_element("xpsr") + "</feature>";
  if (register_count == core_registers) return xml;
  return xml + R"(<feature name="org.gnu.gdb.arm.m-system">)" +
         register_element("msp", "data_ptr") + register_element("psp", "data_ptr") +
         register_element("primask") + register_element("control") + "</feature>";
}

unsigned return_distance(std::uint32_t opcode) {
  if ((opcode & 0xff87) == 0x4780) return 2;  // blx
  return opcode >> 11 == 0x1e ? 4 : 0;        // bl
}

}  // namespace arm

const Cpu& armv6m() {
  using namespace arm;
  static const Cpu description{
      .arch = "armv6m",
      .big_endian = false,
      .code_address_bits = ~1U,
      .format = {.elf_machines = {EM_ARM},
                 .prefixes_symbols = false,
                 .has_addends_in_place = true,
                 .unwinding = Unwinding::arm_index,
                 .return_distance = return_distance},
      .stack_pointer = sp,
      .pc = pc,
      .status = xpsr,
      .lock_level = simulator::armv6m::highest_masked_level,
      .first_argument = 0,
      .argument_count = 4,
      .scratch_registers = 0x500F,
      .return_register = lr,
      .link_register = lr,
      .call_bytes = 0,
      .frames = {.switch_order = {8, 9, 10, 11, 4, 5, 6, 7, pc},
                 .interrupt_order = {0, 1, 2, 3, 12, lr, pc, xpsr},
                 .finish_interrupt = finish_interrupt,
                 .finish_start = finish_start,
                 .return_to_handler = 0xfffffff0,
                 .task_stack_pointer = psp,
                 .handler_bits = 0x3f},
      .longest_instruction = 4,
      .disassemble = simulator::armv6m::decode,
      .decode = decode_thumb,
      .unmasking = {"cpsie", "msr"},
      .idioms = {.function_pointer_bits = ~1U, .has_switch_helpers = true},
      .clang_flags = {"--target=thumbv6m-none-eabi", "-fshort-enums"},
      .gdb_architecture = "arm",
      .gdb_features = cortex_m_features,
  };
  return description;
}

}  // namespace hinoki::cpu
