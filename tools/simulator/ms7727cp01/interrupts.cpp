#include "simulator/ms7727cp01/interrupts.h"

#include <algorithm>
#include <bit>

#include "simulator/core/bits.h"

namespace hinoki::simulator::ms7727cp01 {
namespace {

/// Sources that share a priority field. Their codes step by 0x20.
struct SourceGroup {
  unsigned first_code;
  unsigned count;
  std::size_t priority_register;
  unsigned shift;
};

struct Source {
  unsigned code;
  std::size_t priority_register;
  unsigned shift;
};

constexpr unsigned nmi_code = 0x1C0;
constexpr unsigned debug_port_code = 0x5E0;
constexpr unsigned irq_code = 0x600;
constexpr unsigned pin_code = 0x700;

/// In the order that decides between equal levels.
constexpr auto source_groups = std::to_array<SourceGroup>({
    {nmi_code, 1, 0, 0},
    {debug_port_code, 1, 0, 0},
    {irq_code, 1, Intc::named("IPRC"), 0},   // IRQ0
    {0x620, 1, Intc::named("IPRC"), 4},      // IRQ1
    {0x640, 1, Intc::named("IPRC"), 8},      // IRQ2
    {0x660, 1, Intc::named("IPRC"), 12},     // IRQ3
    {0x680, 1, Intc::named("IPRD"), 0},      // IRQ4
    {0x6A0, 1, Intc::named("IPRD"), 4},      // IRQ5
    {pin_code, 1, Intc::named("IPRD"), 12},  // PINT0-7
    {0x720, 1, Intc::named("IPRD"), 8},      // PINT8-15
    {0x800, 4, Intc::named("IPRE"), 12},     // DMAC
    {0x900, 4, Intc::named("IPRE"), 4},      // SCIF
    {0x980, 1, Intc::named("IPRE"), 0},      // ADC
    {0x9A0, 1, Intc::named("IPRF"), 8},      // LCDC
    {0xB00, 4, Intc::named("IPRF"), 0},      // SIOF
    {0xA00, 1, Intc::named("IPRG"), 12},     // USB host
    {0xA20, 1, Intc::named("IPRG"), 8},      // USB function 0
    {0xA40, 1, Intc::named("IPRG"), 4},      // USB function 1
    {0xA60, 1, Intc::named("IPRG"), 0},      // AFE
    {0x9C0, 1, Intc::named("IPRF"), 4},      // PC card
    {0x400, 1, Intc::named("IPRA"), 12},     // TMU0
    {0x420, 1, Intc::named("IPRA"), 8},      // TMU1
    {0x440, 1, Intc::named("IPRA"), 4},      // TMU2
    {0x480, 3, Intc::named("IPRA"), 0},      // RTC
    {0x4E0, 4, Intc::named("IPRB"), 4},      // SCI
    {0x560, 1, Intc::named("IPRB"), 12},     // WDT
    {0x580, 2, Intc::named("IPRB"), 8},      // Refresh
});

/// A source's line is its place here.
constexpr auto sources = [] {
  std::array<Source, 64> all{};
  std::size_t count = 0;
  for (const SourceGroup& group : source_groups) {
    for (unsigned member = 0; member < group.count; ++member) {
      all.at(count++) = {group.first_code + 0x20 * member, group.priority_register, group.shift};
    }
  }
  return all;
}();

/// For each code divided by 0x20, its source's bit, or 0.
constexpr auto source_bits = [] {
  std::array<std::uint64_t, 0x1000 / 0x20> bits{};
  for (std::size_t index = 0; sources.at(index).code != 0; ++index) {
    bits.at(sources[index].code / 0x20) = std::uint64_t{1} << index;
  }
  return bits;
}();

constexpr std::uint64_t bit_of(unsigned code) {
  return code % 0x20 == 0 && code / 0x20 < source_bits.size() ? source_bits[code / 0x20] : 0;
}

constexpr unsigned first_irq_line = std::countr_zero(bit_of(irq_code));

// ICR1's values for each IRQ.
constexpr unsigned falling_edge = 0;
constexpr unsigned rising_edge = 1;
constexpr unsigned low_level = 2;

}  // namespace

Lines Intc::lines(unsigned first_code, unsigned count) {
  return {static_cast<unsigned>(std::countr_zero(bit_of(first_code))), count};
}

void Intc::connect(Context& board) {
  for (unsigned irq = 0; irq < irq_count; ++irq) board.listen(first_irq_ + irq);
  constexpr std::array names{"PTC4", "PTC5", "PTC6", "PTC7", "PTM4", "PTM5", "PTM6", "PTM7",
                             "PTM1", "PTM2", "PTM3", "PTF3", "PTF4", "PTF5", "PTF6", "PTF7"};
  for (unsigned pint = 0; pint < names.size(); ++pint) {
    pint_pins_[pint] = board.pin(names[pint]);
    board.listen(pint_pins_[pint]);
  }
  for (const Pin pin : pint_pins_) pin_changed(board, pin);
}

void Intc::reset(Context& board, ResetKind kind) {
  RegisterFile::reset(board, kind);
  irq_edges_ = 0;
  raised_ = 0;
}

std::uint32_t Intc::encoded_irqs() const { return bit(stored_[named("ICR1")], 14) ? 0x0F : 0; }

void Intc::sense_pins() {
  std::uint32_t irqs = 0;
  for (unsigned irq = 0; (low_irqs_ | irq_edges_) >> irq != 0; ++irq) {
    irqs |= (sense(irq) == low_level ? low_irqs_ : irq_edges_) & 1U << irq;
  }
  // ICR2 holds the level at which each PINT requests.
  const std::uint32_t active_high = stored_[named("ICR2")];
  const std::uint32_t pints =
      ((high_pints_ & active_high) | (low_pints_ & ~active_high)) & stored_[named("PINTER")];
  stored_[named("IRR0")] =
      (irqs & ~encoded_irqs()) | ((pints & 0xFF) != 0 ? 0x80 : 0) | (pints >> 8 != 0 ? 0x40 : 0);
}

void Intc::write(Context& /*board*/, std::uint32_t row, unsigned /*size*/, std::uint32_t value) {
  if (row == named("IRR0")) irq_edges_ &= value;
  if (row == named("ICR0")) value |= interrupt_registers[row].initial;
  if (row > named("IRR2")) stored_[row] = value;
  sense_pins();
}

void Intc::pin_changed(Context& board, Pin pin) {
  const Level level = board.level(pin);
  if (const unsigned irq = pin - first_irq_; irq < irq_count) {
    const bool low = level == Level::low;
    if (low && bit(encoded_irqs(), irq)) {
      fault(
          "IRQ{} went low while ICR1.IRQLVL makes it part of an encoded level, which is not "
          "modelled",
          irq);
    }
    if (low != bit(low_irqs_, irq) && sense(irq) == (low ? falling_edge : rising_edge)) {
      irq_edges_ |= 1U << irq & ~encoded_irqs();
    }
    low_irqs_ = with_bits(low_irqs_, 1U << irq, low);
  } else {
    const auto pint = std::find(pint_pins_.begin(), pint_pins_.end(), pin) - pint_pins_.begin();
    low_pints_ = with_bits(low_pints_, 1U << pint, level == Level::low);
    high_pints_ = with_bits(high_pints_, 1U << pint, level == Level::high);
  }
  sense_pins();
}

Request Intc::request_of(unsigned line) const {
  const Source& source = sources[line];
  if (source.code == nmi_code) return {nmi_code, 16};
  if (source.code == debug_port_code) return {debug_port_code, 15};
  return {source.code, stored_[source.priority_register] >> source.shift & 15};
}

Request Intc::select(std::uint64_t lines) const {
  const std::uint32_t irr0 = stored_[named("IRR0")];
  std::uint64_t pending = lines | (raised_ & ~(std::uint64_t{encoded_irqs()} << first_irq_line)) |
                          (irr0 & 0x3F) << first_irq_line;
  if (bit(irr0, 7)) pending |= bit_of(pin_code);
  if (bit(irr0, 6)) pending |= bit_of(pin_code + 0x20);
  Request best;
  for (; pending != 0; pending &= pending - 1) {
    const Request each = Intc::request_of(std::countr_zero(pending));
    if (each.level > best.level) best = each;
  }
  return best;
}

std::optional<unsigned> Intc::line_of(unsigned code) const {
  if (bit_of(code) == 0) return std::nullopt;
  return std::countr_zero(bit_of(code));
}

void Intc::acknowledge(Context& /*board*/, unsigned code) { raised_ &= ~bit_of(code); }

bool Intc::raise(unsigned code) {
  raised_ |= bit_of(code);
  return bit_of(code) != 0;
}

}  // namespace hinoki::simulator::ms7727cp01
