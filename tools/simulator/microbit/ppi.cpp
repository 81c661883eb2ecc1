#include "simulator/microbit/ppi.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "simulator/microbit/peripheral.h"

namespace hinoki::simulator::microbit {
namespace {

constexpr std::uint32_t chen = 0x500;
constexpr std::uint32_t chenset = 0x504;
constexpr std::uint32_t chenclr = 0x508;
constexpr std::uint32_t first_channel = 0x510;
constexpr std::uint32_t first_group = 0x800;

/// Whether the address is among the 32 words at `offset` of some peripheral.
bool lies_in_block(std::uint32_t address, std::uint32_t offset) {
  return (address & ~0x1F07CU) == 0x40000000 + offset;
}

/// A timer schedules only the events that somebody waits for. So it is read before it gains a
/// channel, which brings it up to date and has it asked again.
void prepare_source(Context& board, std::uint32_t event) {
  if (lies_in_block(event, first_event)) board.read(event, 4);
}

}  // namespace

std::uint32_t Ppi::channels_of(std::uint32_t event) const {
  std::uint32_t found = 0;
  for (std::uint32_t rest = enabled_; rest != 0; rest &= rest - 1) {
    if (channels_[std::countr_zero(rest)].event == event) found |= rest & -rest;
  }
  return found;
}

void Ppi::signal(const Context& board, std::uint32_t event) {
  for (std::uint32_t rest = channels_of(event); rest != 0; rest &= rest - 1) {
    const std::uint32_t task = channels_[std::countr_zero(rest)].task;
    // A task that two channels trigger at once happens once.
    if (task != 0 && std::ranges::count(due_tasks_, task) == 0) due_tasks_.push_back(task);
    due_at_ = std::min(due_at_, board.now() + 1);
  }
}

void Ppi::advance(Context& board, States /*from*/) {
  if (board.now() < due_at_) return;
  due_at_ = never;
  for (const std::uint32_t task : std::exchange(due_tasks_, {})) {
    if (!lies_in_block(task, 0)) fault("a PPI channel leads to {:#010x}, which is no task", task);
    board.write(task, 4, 1);
  }
}

std::uint32_t& Ppi::stored(const char* verb, std::uint32_t offset) {
  if (offset - first_group < sizeof groups_) return groups_[(offset - first_group) / 4];
  if (offset - first_channel >= sizeof channels_) refuse_register(verb, base + offset);
  Channel& channel = channels_[(offset - first_channel) / sizeof(Channel)];
  return offset % sizeof(Channel) == 0 ? channel.event : channel.task;
}

std::uint32_t Ppi::read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) {
  return offset >= chen && offset <= chenclr ? enabled_ : stored("read from", offset);
}

void Ppi::enable(Context& board, std::uint32_t channels) {
  if (channels >> 20 != 0) fault("the PPI's fixed channels are not modelled");
  channels &= 0xFFFF;
  for (std::uint32_t rest = channels & ~enabled_; rest != 0; rest &= rest - 1) {
    prepare_source(board, channels_[std::countr_zero(rest)].event);
  }
  enabled_ = channels;
}

void Ppi::write(Context& board, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  if (offset < 8 * groups_.size()) {
    if (bit(value, 0)) enable(board, with_bits(enabled_, groups_[offset / 8], offset % 8 == 0));
  } else if (offset >= chen && offset <= chenclr) {
    enable(board, offset == chen ? value : with_bits(enabled_, value, offset == chenset));
  } else {
    prepare_source(board, value);
    stored("write to", offset) = value;
  }
}

}  // namespace hinoki::simulator::microbit
