#include "simulator/aki_h8/interrupts.h"

#include <bit>
#include <utility>

namespace hinoki::simulator::aki_h8 {
namespace {

constexpr unsigned nmi_vector = 7;
constexpr unsigned irq_vector = 12;
constexpr unsigned irq_count = 6;

constexpr std::uint64_t vector_range(unsigned first, unsigned count) {
  return ((std::uint64_t{1} << count) - 1) << first;
}

/// The vectors that each bit of IPRA and then IPRB governs, from bit 7 down.
constexpr std::array<std::uint64_t, 16> priority_groups{
    vector_range(12, 1),                        // IRQ0
    vector_range(13, 1),                        // IRQ1
    vector_range(14, 2),                        // IRQ2, IRQ3
    vector_range(16, 2),                        // IRQ4, IRQ5
    vector_range(20, 2) | vector_range(23, 1),  // Watchdog, refresh timer, A/D converter
    vector_range(24, 3),                        // 16-bit timer 0
    vector_range(28, 3),                        // 16-bit timer 1
    vector_range(32, 3),                        // 16-bit timer 2
    vector_range(36, 4),                        // 8-bit timers 0 and 1
    vector_range(40, 4),                        // 8-bit timers 2 and 3
    vector_range(44, 4),                        // DMA controller
    0,
    vector_range(52, 4),  // SCI0
    vector_range(56, 4),  // SCI1
    vector_range(60, 4),  // SCI2
    0,
};

std::uint64_t vectors_in_groups(unsigned priority_bits) {
  std::uint64_t vectors = 0;
  for (unsigned group = 0; group < priority_groups.size(); ++group) {
    if (bit(priority_bits, 15 - group)) vectors |= priority_groups[group];
  }
  return vectors;
}

unsigned lowest(std::uint64_t vectors) { return static_cast<unsigned>(std::countr_zero(vectors)); }

}  // namespace

void Intc::connect(Context& board) {
  constexpr std::array<const char*, irq_count> names{"P80", "P81", "P82", "P83", "P94", "P95"};
  for (unsigned irq = 0; irq < irq_count; ++irq) {
    irq_pins_[irq] = board.pin(names[irq]);
    board.listen(irq_pins_[irq]);
  }
  nmi_pin_ = board.pin("NMI");
  board.listen(nmi_pin_);
}

void Intc::reset(Context& board, ResetKind kind) {
  RegisterFile::reset(board, kind);
  irq_flags_ = {};
  raised_ = high_priority_ = 0;
  // The ports have let go of their pins by now.
  for (unsigned irq = 0; irq < irq_count; ++irq) {
    low_pins_ = with_bits(low_pins_, 1U << irq, board.level(irq_pins_[irq]) == Level::low);
  }
  sense_levels();
}

std::uint32_t Intc::read(Context& /*board*/, std::uint32_t row, unsigned /*size*/) {
  return row == named("ISR") ? irq_flags_.read() : stored_[row];
}

void Intc::write(Context& /*board*/, std::uint32_t row, unsigned /*size*/, std::uint32_t value) {
  stored_[row] = value;
  if (row == named("ISR")) irq_flags_.write(value);
  sense_levels();
  high_priority_ = vectors_in_groups(stored_[named("IPRA")] << 8 | stored_[named("IPRB")]);
}

void Intc::pin_changed(Context& board, Pin pin) {
  const bool low = board.level(pin) == Level::low;
  if (pin == nmi_pin_ && std::exchange(nmi_low_, low) != low &&
      low != board.look_at(system_).nmi_on_rising_edge()) {
    raise(nmi_vector);
  }
  for (unsigned irq = 0; irq < irq_count; ++irq) {
    if (pin != irq_pins_[irq]) continue;
    if (low && !bit(low_pins_, irq)) irq_flags_.raise(1U << irq);
    low_pins_ = with_bits(low_pins_, 1U << irq, low);
  }
}

Request Intc::first_of(std::uint64_t vectors) const {
  if (vectors == 0) return {};
  if (bit(vectors, nmi_vector)) return {nmi_vector, h8300h::nmi_level};
  const std::uint64_t high = vectors & high_priority_;
  return high != 0 ? Request{lowest(high), h8300h::high_level}
                   : Request{lowest(vectors), h8300h::low_level};
}

Request Intc::select(std::uint64_t lines) const {
  return first_of(lines | raised_ | (irq_flags_.value() & stored_[named("IER")]) << irq_vector);
}

void Intc::acknowledge(Context& /*board*/, unsigned vector) {
  raised_ &= ~vector_range(vector, 1);
  if (vector - irq_vector < irq_count) irq_flags_.clear(1U << (vector - irq_vector));
  sense_levels();
}

bool Intc::raise(unsigned vector) {
  if (vector >= 64 || (vector != nmi_vector && !bit(vectors_in_groups(0xFFFF), vector))) {
    return false;
  }
  if (vector - irq_vector < irq_count) {
    irq_flags_.raise(1U << (vector - irq_vector));
  } else {
    raised_ |= vector_range(vector, 1);
  }
  return true;
}

}  // namespace hinoki::simulator::aki_h8
