#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "simulator/core/register_file.h"
#include "simulator/core/serial_port.h"
#include "simulator/hitachi/status_flags.h"

namespace hinoki::simulator::ms7727cp01 {

inline constexpr auto scif_registers = std::to_array<Register>({
    {0x04000150, 1, "SCSMR2"},
    {0x04000152, 1, "SCBRR2", 0xFF},
    {0x04000154, 1, "SCSCR2"},
    {0x04000156, 1, "SCFTDR2"},
    {0x04000158, 2, "SCSSR2"},
    {0x0400015A, 1, "SCFRDR2"},
    {0x0400015C, 1, "SCFCR2"},
    {0x0400015E, 2, "SCFDR2"},
});

/// The SH7727's serial interface with FIFOs. It has no flag for an overrun: a byte that finds the
/// FIFO full is just lost.
class Scif : public RegisterFile<scif_registers, SerialPort> {
 public:
  using RegisterFile::RegisterFile;

  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t row, unsigned size) override;
  void write(Context& board, std::uint32_t row, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  /// A bit each for ERI, RXI, BRI and TXI.
  [[nodiscard]] std::uint32_t requests() const override;

 private:
  static constexpr std::size_t depth = 16;
  // SCSCR2.
  static constexpr std::uint8_t tie = 0x80;
  static constexpr std::uint8_t rie = 0x40;
  static constexpr std::uint8_t te = 0x20;
  static constexpr std::uint8_t re = 0x10;
  // SCSSR2.
  static constexpr std::uint8_t er = 0x80;
  static constexpr std::uint8_t tend = 0x40;
  static constexpr std::uint8_t tdfe = 0x20;
  static constexpr std::uint8_t brk = 0x10;
  static constexpr std::uint8_t rdf = 0x02;
  static constexpr std::uint8_t dr = 0x01;
  // SCFCR2.
  static constexpr std::uint8_t flush_transmitter = 0x04;
  static constexpr std::uint8_t flush_receiver = 0x02;
  static constexpr std::uint8_t loopback = 0x01;

  [[nodiscard]] std::size_t unread() const override { return received_.size(); }
  [[nodiscard]] bool has_room() const override {
    return unread() < depth && !fifo_control(flush_receiver);
  }
  void take(Context& board, const Character& character) override;
  void sent(Context& board) override;

  [[nodiscard]] bool enabled(std::uint8_t bits) const {
    return (stored_[named("SCSCR2")] & bits) != 0;
  }
  [[nodiscard]] bool fifo_control(std::uint8_t bits) const {
    return (stored_[named("SCFCR2")] & bits) != 0;
  }
  std::uint32_t read_status();
  void configure(Context& board);
  void shift_next(Context& board);
  /// Sets the flags whose conditions hold.
  void sense_counts();

  hitachi::StatusFlags status_;
  std::vector<Character> received_;
  /// When the line will have been idle for long enough to set DR.
  States idle_at_ = never;
  std::string waiting_;
  std::uint8_t shifting_ = 0;
};

}  // namespace hinoki::simulator::ms7727cp01
