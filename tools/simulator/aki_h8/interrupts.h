#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "simulator/aki_h8/counting.h"
#include "simulator/aki_h8/system_control.h"
#include "simulator/core/register_file.h"

namespace hinoki::simulator::aki_h8 {

inline constexpr auto interrupt_registers = std::to_array<Register>({
    {0xFEE014, 1, "ISCR"},
    {0xFEE015, 1, "IER"},
    {0xFEE016, 1, "ISR"},
    {0xFEE018, 1, "IPRA"},
    {0xFEE019, 1, "IPRB"},
});

/// The H8/3069F's interrupt controller, with the pins of NMI and IRQ0 to IRQ5. A line's number is
/// its vector.
class Intc : public RegisterFile<interrupt_registers, InterruptController> {
 public:
  explicit Intc(Handle<SystemControl> system) : system_(system) {}

  void connect(Context& board) override;
  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t row, unsigned size) override;
  void write(Context& board, std::uint32_t row, unsigned size, std::uint32_t value) override;
  void pin_changed(Context& board, Pin pin) override;

  [[nodiscard]] Request select(std::uint64_t lines) const override;
  [[nodiscard]] Request request_of(unsigned line) const override {
    return first_of(std::uint64_t{1} << line);
  }
  [[nodiscard]] std::optional<unsigned> line_of(unsigned vector) const override { return vector; }
  void acknowledge(Context& board, unsigned vector) override;
  bool raise(unsigned vector) override;

 private:
  [[nodiscard]] Request first_of(std::uint64_t vectors) const;
  /// An input that senses the level sets its flag for as long as it is low.
  void sense_levels() { irq_flags_.raise(low_pins_ & ~stored_[named("ISCR")]); }

  Handle<SystemControl> system_;
  std::array<Pin, 6> irq_pins_{};
  Pin nmi_pin_{};
  /// A bit for each IRQ.
  std::uint8_t low_pins_ = 0;
  bool nmi_low_ = false;
  /// ISR.
  StatusFlags irq_flags_;
  // These have a bit for each vector.
  std::uint64_t raised_ = 0;
  std::uint64_t high_priority_ = 0;
};

}  // namespace hinoki::simulator::aki_h8
