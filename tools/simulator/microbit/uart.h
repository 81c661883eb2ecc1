#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "simulator/core/serial_port.h"
#include "simulator/microbit/peripheral.h"

namespace hinoki::simulator::microbit {

/// UART0, on whichever pins it selects. Its receiver holds six bytes, the first of them in RXD.
class Uart : public Peripheral<SerialPort> {
 public:
  Uart(const Site& site, const Wiring& terminal) : Peripheral(site, settings, terminal) {}

  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;

 private:
  static constexpr std::size_t depth = 6;
  enum Offset : std::uint16_t {
    startrx = 0x000,
    stoprx = 0x004,
    starttx = 0x008,
    stoptx = 0x00C,
    suspend = 0x01C,
    rxdrdy = 0x108,
    txdrdy = 0x11C,
    error = 0x124,
    rxto = 0x144,
    errorsrc = 0x480,
    enable = 0x500,
    pselrts = 0x508,
    pseltxd = 0x50C,
    pselcts = 0x510,
    pselrxd = 0x514,
    received = 0x518,
    to_send = 0x51C,
    baudrate = 0x524,
    config = 0x56C,
  };
  static constexpr auto settings = std::to_array<Setting>({{enable, 7},
                                                           {pselrts, ~0U, disconnected},
                                                           {pseltxd, ~0U, disconnected},
                                                           {pselcts, ~0U, disconnected},
                                                           {pselrxd, ~0U, disconnected},
                                                           {received, 0},
                                                           {baudrate, 0xFFFFF000, 0x04000000},
                                                           {config, 15}});

  void restart(Context& board) override;
  bool trigger(Context& board, std::uint32_t task) override;
  void setting_written(Context& board, std::uint32_t /*offset*/) override { configure(board); }

  [[nodiscard]] std::size_t unread() const override { return fifo_.size(); }
  [[nodiscard]] bool has_room() const override { return fifo_.size() < depth; }
  void take(Context& board, const Character& character) override;
  void sent(Context& board) override { raise(board, txdrdy); }

  [[nodiscard]] bool is_enabled() const { return setting(enable) == 4; }
  void configure(Context& board);
  void offer_next(Context& board);

  bool transmits_ = false;
  bool receives_ = false;
  std::vector<std::uint8_t> fifo_;
  std::uint32_t errors_ = 0;
};

}  // namespace hinoki::simulator::microbit
