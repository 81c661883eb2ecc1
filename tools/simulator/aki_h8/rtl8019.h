#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "simulator/aki_h8/ethernet_wire.h"
#include "simulator/aki_h8/serial_eeprom.h"
#include "simulator/core/device.h"

namespace hinoki::simulator::aki_h8 {

/// The RTL8019AS Ethernet controller on an 8-bit bus, with its EEPROM. Its 32 addresses repeat, its
/// interrupt pulls a pin low, and only power-on resets it.
class Rtl8019 : public Device {
 public:
  Rtl8019(std::string queue, std::string interrupt_pin);

  void connect(Context& board) override;
  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& /*board*/) const override {
    return wire_.next_event();
  }
  void receive(Context& board, Queue queue, const Payload& payload) override {
    wire_.receive(board, queue, payload);
  }
  [[nodiscard]] std::size_t backlog(Queue /*queue*/) const override { return wire_.backlog(); }

 private:
  // The bits of CR, of ISR and IMR, of RCR, and of RSR.
  enum Command : std::uint8_t { stp = 0x01, txp = 0x04, rd_bits = 0x38, rd_done = 0x20 };
  enum Interrupt : std::uint8_t {
    prx = 1,
    ptx = 2,
    ovw = 0x10,
    cnt = 0x20,
    rdc = 0x40,
    rst = 0x80
  };
  enum Filter : std::uint8_t { ar = 0x02, ab = 0x04, am = 0x08, pro = 0x10, mon = 0x20 };
  enum Reception : std::uint8_t { intact = 0x01, mpa = 0x10, phy = 0x20, dis = 0x40 };

  struct Registers {
    std::uint8_t cr = 0x21, isr = rst, imr = 0;
    std::uint8_t pstart = 0, pstop = 0, bnry = 0, curr = 0, tpsr = 0;
    std::uint8_t rcr = 0, tcr = 0, dcr = 0x04, tsr = 0, rsr = 0, missed = 0;
    std::uint16_t tbcr = 0, crda = 0, rbcr = 0, clda = 0;
    std::array<std::uint8_t, 6> par{};
    std::array<std::uint8_t, 8> mar{};
    std::uint8_t eeprom_control = 0;
    std::array<std::uint8_t, 3> config{};
    std::array<std::uint8_t, 16> prom{};
    /// CURR equals BNRY in an empty ring and in a full one.
    bool ring_is_full = false;
    /// During the command "send packet": what BNRY becomes.
    std::optional<std::uint8_t> page_after_packet;
  };

  void reset_controller();
  void load_from_eeprom();
  void update_interrupt(Context& board);

  std::uint8_t read_register(unsigned offset);
  std::uint8_t read_page_0(unsigned offset);
  [[nodiscard]] std::uint8_t read_page_2(unsigned offset) const;
  [[nodiscard]] std::uint8_t read_page_3(unsigned offset) const;
  std::uint8_t& page_1(unsigned offset);
  void write_page_0(unsigned offset, std::uint8_t value);
  void write_page_3(unsigned offset, std::uint8_t value);
  void command(Context& board, std::uint8_t value);
  void free_pages_up_to(std::uint8_t page);

  [[nodiscard]] std::uint8_t byte_at(std::uint16_t address) const;
  void put_byte(std::uint16_t address, std::uint8_t value);
  void step_remote_dma();

  void transmit(Context& board);
  void end_transmission();
  [[nodiscard]] bool accepts(std::string_view frame) const;
  void store(std::string frame);
  void miss();

  [[nodiscard]] bool is_running() const { return (registers_.cr & stp) == 0; }
  [[nodiscard]] bool is_on_wire() const { return (registers_.tcr & 0x06) == 0; }
  [[nodiscard]] std::uint8_t page_after(std::uint8_t page) const {
    return page + 1 == registers_.pstop ? registers_.pstart : page + 1;
  }

  std::string queue_name_;
  std::string pin_name_;
  Pin pin_{};
  bool interrupts_ = false;
  Registers registers_;
  SerialEeprom eeprom_;
  EthernetWire wire_;
  /// The data sheet promises half of this on an 8-bit bus, but real drivers use all.
  CopyOnWrite<std::array<std::uint8_t, 0x4000>> buffer_;
};

}  // namespace hinoki::simulator::aki_h8
