// Chips of the NE2000 family, such as the RTL8019AS, on an 8-bit bus. It has the calls of
// <hinoki/ethernet.h> that do not depend on how the interrupt is wired.
#pragma once

#include <kernel.h>
#include <stddef.h>
#include <stdint.h>

namespace hinoki::drivers {

// `Port` moves data: `read(port, to, size)` gives the bytes' sum, and `write(port, from, size)`.
template <uintptr_t base, class Port>
class Ne2000 {
 public:
  bool start(uint8_t* address) {
    if (!reset()) return false;
    // The chip has copied its address from its EEPROM to here, with each byte doubled.
    begin_transfer(remote_read, 0, 2 * sizeof address_);
    for (unsigned i = 0; i < sizeof address_; ++i) {
      address[i] = address_[i] = at(data_port);
      if (at(data_port) != address[i]) return false;
    }
    set_up();
    return (address[0] & 1) == 0;
  }

  void accept(bool broadcasts, bool multicasts) {
    filter_ = (broadcasts ? accept_broadcasts : 0) | (multicasts ? accept_multicasts : 0);
    at(rcr) = filter_;
  }

  // While the chip recovers it sends nothing, and begin_reading has still to be called.
  void arm(bool for_frames, bool for_sending) {
    at(imr) = (for_frames ? received | overflowed : 0) |
              (for_sending && !is_recovering_ ? sent | send_failed : 0);
  }

  bool check() {
    // No frame takes from one check to the next, even with collisions.
    const bool is_sending = (at(cr) & transmit) != 0;
    if (is_sending && was_sending_) restart();
    was_sending_ = is_sending;
    at(cr) = running | page(3);
    const bool tests_link = (at(config2) & medium_bits) == 0;
    const bool has_link = !tests_link || (at(config0) & no_link) == 0;
    at(cr) = running;
    return has_link;
  }

  uint32_t overflows() const { return overflows_; }

  size_t begin_reading() {
    if (!is_recovering_ && (at(isr) & overflowed) != 0) begin_recovery();
    at(isr) = received;
    at(cr) = running | page(1);
    const uint8_t newest = at(curr);
    at(cr) = running;
    if (next_page_ == newest) {
      if (is_recovering_) end_recovery();
      return 0;
    }

    // The count is not known yet, so the transfer is cut short instead.
    begin_transfer(remote_read, next_page_ << 8, (ring_end - ring_start) << 8);
    const uint8_t status = at(data_port);
    following_page_ = at(data_port);
    unsigned count = at(data_port);
    count |= at(data_port) << 8;
    if ((status & received) == 0 || !is_plausible(count)) {
      restart();
      return 0;
    }
    return count - header_size;
  }

  uint16_t read(void* to, size_t size) { return Port::read(&at(data_port), to, size); }

  void end_reading() {
    at(cr) = running;
    next_page_ = following_page_;
    at(bnry) = (next_page_ == ring_start ? ring_end : next_page_) - 1;
  }

  bool begin_writing(size_t size) {
    if (is_recovering_ || (at(cr) & transmit) != 0) return false;
    padding_ = size < smallest_frame ? smallest_frame - size : 0;
    size += padding_;
    at(tbcr) = size;
    at(tbcr + 1) = size >> 8;
    at(isr) = sent | send_failed | transfer_done;
    begin_transfer(remote_write, transmit_page << 8, size);
    return true;
  }

  void write(const void* from, size_t size) { Port::write(&at(data_port), from, size); }

  void end_writing() {
    for (; padding_ != 0; --padding_) at(data_port) = 0;
    // The last byte needs a moment to reach the buffer.
    for (int tries = 0; tries < 100 && (at(isr) & transfer_done) == 0; ++tries) {
    }
    at(cr) = running | transmit;
    was_sending_ = false;
  }

 private:
  enum Offset : uint8_t {
    cr = 0x0,
    pstart = 0x1,
    pstop = 0x2,
    bnry = 0x3,
    tpsr = 0x4,
    tbcr = 0x5,
    isr = 0x7,
    rsar = 0x8,
    rbcr = 0xa,
    rcr = 0xc,
    tcr = 0xd,
    dcr = 0xe,
    imr = 0xf,
    data_port = 0x10,
    reset_port = 0x18,
    // Page 1
    par = 0x1,
    curr = 0x7,
    mar = 0x8,
    // Page 3, the RTL8019AS's own
    config0 = 0x3,
    config2 = 0x5,
  };

  // CR
  static constexpr uint8_t stopped = 0x21, running = 0x22, transmit = 0x04;
  static constexpr uint8_t remote_read = 0x0a, remote_write = 0x12;
  static constexpr uint8_t page(unsigned number) { return number << 6; }
  // ISR and IMR. Writing 1 clears a bit of ISR.
  static constexpr uint8_t received = 0x01, sent = 0x02, send_failed = 0x08, overflowed = 0x10,
                           transfer_done = 0x40, is_reset = 0x80;
  // RCR, TCR, DCR, CONFIG0 and CONFIG2
  static constexpr uint8_t accept_broadcasts = 0x04, accept_multicasts = 0x08, store_nothing = 0x20;
  static constexpr uint8_t on_the_wire = 0x00, off_the_wire = 0x02;
  static constexpr uint8_t byte_wide = 0x48;
  static constexpr uint8_t no_link = 0x04, medium_bits = 0xc0;

  // Pages of 256 bytes. On an 8-bit bus the buffer ends at 0x60.
  static constexpr uint8_t transmit_page = 0x40, ring_start = 0x46, ring_end = 0x60;
  static constexpr unsigned header_size = 4;
  static constexpr size_t smallest_frame = 60;

  static volatile uint8_t& at(unsigned offset) {
    return *reinterpret_cast<volatile uint8_t*>(base + offset);
  }

  static void begin_transfer(uint8_t command, uint16_t address, uint16_t size) {
    at(cr) = running;
    at(rbcr) = size;
    at(rbcr + 1) = size >> 8;
    at(rsar) = address;
    at(rsar + 1) = address >> 8;
    at(cr) = command;
  }

  // rel_wai must not cut a pause of the chip's short.
  static void pause(RELTIM milliseconds) {
    while (dly_tsk(milliseconds) == E_RLWAI) {
    }
  }

  // A reset of the CPU leaves the chip as it was: receiving, interrupting, or in mid-transfer.
  static bool reset() {
    const uint8_t value = at(reset_port);
    at(reset_port) = value;
    pause(10);
    at(cr) = stopped;
    if ((at(isr) & is_reset) == 0) return false;
    at(dcr) = byte_wide;
    at(imr) = 0;
    at(rcr) = store_nothing;
    at(tcr) = off_the_wire;
    at(pstart) = ring_start;
    at(pstop) = ring_end;
    return true;
  }

  void set_up() {
    at(cr) = stopped;
    at(tpsr) = transmit_page;
    at(bnry) = ring_start;
    at(isr) = 0xff;
    at(cr) = stopped | page(1);
    for (unsigned i = 0; i < sizeof address_; ++i) at(par + i) = address_[i];
    // lwIP sorts out the groups.
    for (unsigned i = 0; i < 8; ++i) at(mar + i) = 0xff;
    next_page_ = ring_start + 1;
    at(curr) = next_page_;
    at(cr) = running;
    at(tcr) = on_the_wire;
    at(rcr) = filter_;
    is_recovering_ = was_sending_ = false;
  }

  void restart() {
    reset();
    set_up();
  }

  // Whether the header's two ways of telling the frame's end agree. The FCS is stored too.
  bool is_plausible(unsigned count) const {
    if (following_page_ < ring_start || following_page_ >= ring_end) return false;
    const unsigned pages =
        following_page_ - next_page_ + (following_page_ < next_page_ ? ring_end - ring_start : 0);
    return count > header_size && count <= pages << 8 && count + header_size + 256 >= pages << 8;
  }

  // The data sheet's way: stop, leave the wire, empty the ring, and only then go on.
  void begin_recovery() {
    ++overflows_;
    const bool was_sending = (at(cr) & transmit) != 0;
    at(cr) = stopped;
    pause(2);
    at(rbcr) = 0;
    at(rbcr + 1) = 0;
    must_resend_ = was_sending && (at(isr) & (sent | send_failed)) == 0;
    at(tcr) = off_the_wire;
    at(cr) = running;
    is_recovering_ = true;
  }

  void end_recovery() {
    at(isr) = overflowed;
    at(tcr) = on_the_wire;
    if (must_resend_) at(cr) = running | transmit;
    is_recovering_ = was_sending_ = false;
  }

  uint8_t address_[6];
  uint8_t filter_;
  uint8_t next_page_;
  uint8_t following_page_;
  uint8_t padding_;
  bool is_recovering_;
  bool must_resend_;
  bool was_sending_;
  uint32_t overflows_;
};

}  // namespace hinoki::drivers
