#include "runner/target.h"

#include <algorithm>

namespace hinoki::runner {

std::uint32_t Target::read_word(std::uint32_t address) {
  return link::bytes_to_word(read_memory(address, 4), cpu_.big_endian);
}

std::optional<std::uint32_t> Target::try_read_word(std::uint32_t address) {
  try {
    return read_word(address);
  } catch (const link::LinkLost&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void Target::write_word(std::uint32_t address, std::uint32_t value) {
  write_memory(address, link::word_to_bytes(value, cpu_.big_endian));
}

image::Frame Target::frame_of(const Registers& registers) const {
  image::Frame frame{.pc = registers.at(cpu_.pc)};
  std::copy_n(registers.begin(), std::min(registers.size(), frame.registers.size()),
              frame.registers.begin());
  return frame;
}

}  // namespace hinoki::runner
