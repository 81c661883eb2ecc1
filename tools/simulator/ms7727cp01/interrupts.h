#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "simulator/core/board.h"
#include "simulator/core/register_file.h"

namespace hinoki::simulator::ms7727cp01 {

inline constexpr auto interrupt_registers = std::to_array<Register>({
    {0x04000004, 1, "IRR0"},
    {0x04000006, 1, "IRR1"},
    {0x04000008, 1, "IRR2"},
    {0x04000010, 2, "ICR1", 0x4000},
    {0x04000012, 2, "ICR2"},
    {0x04000014, 2, "PINTER"},
    {0x04000016, 2, "IPRC"},
    {0x04000018, 2, "IPRD"},
    {0x0400001A, 2, "IPRE"},
    {0x04000220, 2, "IPRF"},
    {0x04000222, 2, "IPRG"},
    {0xFFFFFEE0, 2, "ICR0", 0x8000},  // The NMI pin is high.
    {0xFFFFFEE2, 2, "IPRA"},
    {0xFFFFFEE4, 2, "IPRB"},
});

/// The SH7727's interrupt controller (INTC). Numbers are the codes of INTEVT2.
class Intc : public RegisterFile<interrupt_registers, InterruptController> {
 public:
  /// Adds the pins IRQ0 to IRQ5. No source says which port pins they share, so they are pins of
  /// their own.
  explicit Intc(Board& board) : first_irq_(board.add_pins("IRQ", irq_count)) {}
  /// The lines of `count` sources whose codes step by 0x20.
  static Lines lines(unsigned first_code, unsigned count);

  void connect(Context& board) override;
  void reset(Context& board, ResetKind kind) override;
  void write(Context& board, std::uint32_t row, unsigned size, std::uint32_t value) override;
  void pin_changed(Context& board, Pin pin) override;

  [[nodiscard]] Request select(std::uint64_t lines) const override;
  [[nodiscard]] Request request_of(unsigned line) const override;
  [[nodiscard]] std::optional<unsigned> line_of(unsigned code) const override;
  void acknowledge(Context& board, unsigned code) override;
  bool raise(unsigned code) override;

 private:
  static constexpr unsigned irq_count = 6;

  /// IRQ0 to IRQ3 while ICR1.IRQLVL makes them one encoded level, and no interrupts of their own.
  [[nodiscard]] std::uint32_t encoded_irqs() const;
  [[nodiscard]] unsigned sense(unsigned irq) const { return stored_[named("ICR1")] >> 2 * irq & 3; }
  /// Works out IRR0 afresh.
  void sense_pins();

  Pin first_irq_;
  std::array<Pin, 16> pint_pins_{};
  // A bit for each pin. One that floats is neither low nor high.
  std::uint32_t low_irqs_ = 0;
  std::uint32_t irq_edges_ = 0;
  std::uint32_t low_pints_ = 0;
  std::uint32_t high_pints_ = 0;
  /// A bit for each line.
  std::uint64_t raised_ = 0;
};

}  // namespace hinoki::simulator::ms7727cp01
