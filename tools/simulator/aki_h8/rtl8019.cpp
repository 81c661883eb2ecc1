#include "simulator/aki_h8/rtl8019.h"

#include <algorithm>
#include <utility>

#include "simulator/core/bits.h"

namespace hinoki::simulator::aki_h8 {
namespace {

constexpr unsigned nic_data_port = 0x10;
constexpr unsigned nic_reset_port = 0x18;
constexpr unsigned nic_first_page = 0x40;
constexpr unsigned nic_page_limit = 0x80;
constexpr unsigned nic_header_size = 4;
constexpr std::size_t station_address_size = 6;

// CONFIG1 to CONFIG4, and then the address 02:00:00:30:69:01.
constexpr SerialEeprom::Words factory_eeprom{0x00C0, 0x0000, 0x0002, 0x3000, 0x0169};

/// CRC-32 with its bits reversed, as the FCS has them, and not yet inverted.
std::uint32_t ethernet_crc(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> entries{};
    for (std::uint32_t byte = 0; byte < entries.size(); ++byte) {
      std::uint32_t crc = byte;
      for (int step = 0; step < 8; ++step) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
      entries[byte] = crc;
    }
    return entries;
  }();
  std::uint32_t crc = 0xFFFFFFFF;
  for (const char byte : bytes) crc = crc >> 8 ^ table[(crc ^ byte) & 0xFF];
  return crc;
}

unsigned multicast_hash(std::string_view address) {
  const std::uint32_t crc = ethernet_crc(address);
  unsigned hash = 0;
  for (unsigned place = 0; place < 6; ++place) hash = hash << 1 | (crc >> place & 1);
  return hash;
}

void set_half(std::uint16_t& pair, bool high, std::uint8_t value) {
  pair = high ? (pair & 0x00FF) | value << 8 : (pair & 0xFF00) | value;
}

}  // namespace

Rtl8019::Rtl8019(std::string queue, std::string interrupt_pin)
    : queue_name_(std::move(queue)), pin_name_(std::move(interrupt_pin)), eeprom_(factory_eeprom) {}

void Rtl8019::connect(Context& board) {
  pin_ = board.pin(pin_name_);
  board.drive(pin_, Drive::pull_up);
  wire_.connect(board, queue_name_);
}

void Rtl8019::reset(Context& board, ResetKind kind) {
  if (kind != ResetKind::power_on) return;
  registers_ = {};
  load_from_eeprom();
  wire_.abort();
  update_interrupt(board);
}

void Rtl8019::reset_controller() {
  registers_.cr = 0x21;
  registers_.isr = rst;
  registers_.imr = 0;
  registers_.page_after_packet.reset();
  wire_.abort();
}

void Rtl8019::load_from_eeprom() {
  for (unsigned index = 0; index < 3; ++index) registers_.config[index] = eeprom_.byte(index);
  for (unsigned index = 0; index < 14; ++index) registers_.prom[index] = eeprom_.byte(4 + index);
  registers_.prom[14] = registers_.prom[15] = 0x57;
}

void Rtl8019::update_interrupt(Context& board) {
  const bool active = (registers_.isr & registers_.imr & ~rst) != 0 && bit(registers_.config[0], 7);
  if (std::exchange(interrupts_, active) == active) return;
  board.drive(pin_, active ? Drive::low : Drive::pull_up);
}

// ---- Registers

std::uint32_t Rtl8019::read(Context& board, std::uint32_t offset, unsigned /*size*/) {
  offset %= 32;
  std::uint8_t value = 0;
  if (offset >= nic_reset_port) {
    reset_controller();
  } else if (offset >= nic_data_port) {
    value = byte_at(registers_.crda);
    step_remote_dma();
  } else {
    value = read_register(offset);
  }
  update_interrupt(board);
  return value;
}

void Rtl8019::write(Context& board, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  offset %= 32;
  const unsigned page = registers_.cr >> 6;
  if (offset >= nic_reset_port) return;
  if (offset >= nic_data_port) {
    put_byte(registers_.crda, value);
    step_remote_dma();
  } else if (offset == 0) {
    command(board, value);
  } else if (page == 0) {
    write_page_0(offset, value);
  } else if (page == 1) {
    page_1(offset) = value;
    if (offset == 7) registers_.ring_is_full = false;
  } else if (page == 3) {
    write_page_3(offset, value);
  }
  update_interrupt(board);
}

std::uint8_t Rtl8019::read_register(unsigned offset) {
  if (offset == 0) return registers_.cr;
  switch (registers_.cr >> 6) {
    case 0:
      return read_page_0(offset);
    case 1:
      return page_1(offset);
    case 2:
      return read_page_2(offset);
    default:
      return read_page_3(offset);
  }
}

std::uint8_t Rtl8019::read_page_0(unsigned offset) {
  switch (offset) {
    case 0x1:
    case 0x2:
      return registers_.clda >> 8 * (offset - 1);
    case 0x3:
      return registers_.bnry;
    case 0x4:
      return registers_.tsr;
    case 0x7:
      return registers_.isr;
    case 0x8:
    case 0x9:
      return registers_.crda >> 8 * (offset - 8);
    case 0xA:
      return 0x50;
    case 0xB:
      return 0x70;
    case 0xC:
      return registers_.rsr | ((registers_.rcr & mon) != 0 ? dis : 0);
    case 0xF:
      return std::exchange(registers_.missed, 0);
    default:
      // The wire has no collisions, and spoils no frame.
      return 0;
  }
}

std::uint8_t& Rtl8019::page_1(unsigned offset) {
  if (offset == 7) return registers_.curr;
  return offset < 7 ? registers_.par[offset - 1] : registers_.mar[offset - 8];
}

std::uint8_t Rtl8019::read_page_2(unsigned offset) const {
  switch (offset) {
    case 0x1:
      return registers_.pstart;
    case 0x2:
      return registers_.pstop;
    case 0x4:
      return registers_.tpsr;
    case 0xC:
      return registers_.rcr | 0xC0;
    case 0xD:
      return registers_.tcr | 0xE0;
    case 0xE:
      return registers_.dcr | 0x80;
    case 0xF:
      return registers_.imr;
    default:
      return 0xFF;
  }
}

std::uint8_t Rtl8019::read_page_3(unsigned offset) const {
  if (offset == 1) return registers_.eeprom_control | (eeprom_.output() ? 1 : 0);
  if (offset == 3) return !wire_.has_link() && registers_.config[1] >> 6 == 0 ? 0x04 : 0;
  return offset >= 4 && offset <= 6 ? registers_.config[offset - 4] : 0;
}

void Rtl8019::write_page_0(unsigned offset, std::uint8_t value) {
  switch (offset) {
    case 0x1:
      registers_.pstart = value;
      break;
    case 0x2:
      registers_.pstop = value;
      break;
    case 0x3:
      free_pages_up_to(value);
      break;
    case 0x4:
      registers_.tpsr = value;
      break;
    case 0x5:
    case 0x6:
      set_half(registers_.tbcr, offset == 0x6, value);
      break;
    case 0x7:
      registers_.isr &= ~value | rst;
      break;
    case 0x8:
    case 0x9:
      set_half(registers_.crda, offset == 0x9, value);
      break;
    case 0xA:
    case 0xB:
      set_half(registers_.rbcr, offset == 0xB, value);
      break;
    case 0xC:
      registers_.rcr = value;
      break;
    case 0xD:
      registers_.tcr = value;
      break;
    case 0xE:
      registers_.dcr = value;
      break;
    default:
      registers_.imr = value;
  }
}

void Rtl8019::write_page_3(unsigned offset, std::uint8_t value) {
  enum Mode : std::uint8_t { normal, reload, program, unlock };
  if (offset == 1) {
    const unsigned mode = value >> 6;
    registers_.eeprom_control = mode == reload ? 0 : value & 0xCE;
    eeprom_.set_pins(mode == program && bit(value, 3), bit(value, 2), bit(value, 1));
    if (mode != reload) return;
    load_from_eeprom();
    reset_controller();
  } else if (offset >= 4 && offset <= 6 && registers_.eeprom_control >> 6 == unlock) {
    registers_.config[offset - 4] = value;
  }
}

void Rtl8019::command(Context& board, std::uint8_t value) {
  enum Remote : std::uint8_t { none, remote_read, remote_write, send_packet };
  const bool was_running = is_running();
  const bool is_sending = (registers_.cr & txp) != 0;
  registers_.cr = (value & ~txp) | (registers_.cr & txp);
  if (!is_running()) {
    registers_.isr |= rst;
    if (wire_.withdraw()) registers_.cr &= ~txp;
  } else if (!was_running) {
    registers_.isr &= ~rst;
  }

  const unsigned remote = (value & rd_bits) >> 3;
  if (remote != none) registers_.page_after_packet.reset();
  if (remote == send_packet) {
    registers_.crda = registers_.bnry << 8;
    registers_.page_after_packet = byte_at(registers_.crda + 1);
    registers_.rbcr = byte_at(registers_.crda + 2) | byte_at(registers_.crda + 3) << 8;
  } else if ((remote == remote_read || remote == remote_write) && registers_.rbcr == 0) {
    registers_.isr |= rdc;
  }
  if ((value & txp) != 0 && !is_sending && is_running()) transmit(board);
}

void Rtl8019::free_pages_up_to(std::uint8_t page) {
  registers_.bnry = page;
  registers_.ring_is_full = false;
  if (is_running()) registers_.isr &= ~rst;
}

// ---- The buffer

std::uint8_t Rtl8019::byte_at(std::uint16_t address) const {
  if (address < 2 * registers_.prom.size()) return registers_.prom[address / 2];
  const unsigned page = address >> 8;
  if (page < nic_first_page || page >= nic_page_limit) return 0xFF;
  return buffer_->at(address - (nic_first_page << 8));
}

void Rtl8019::put_byte(std::uint16_t address, std::uint8_t value) {
  const unsigned page = address >> 8;
  if (page < nic_first_page || page >= nic_page_limit) return;
  buffer_.change()[address - (nic_first_page << 8)] = value;
}

void Rtl8019::step_remote_dma() {
  // With DCR.WTS set the chip moves words, of which this bus sees the low byte.
  for (unsigned bytes = bit(registers_.dcr, 0) ? 2 : 1; bytes != 0; --bytes) {
    if (++registers_.crda == registers_.pstop << 8) registers_.crda = registers_.pstart << 8;
    if (registers_.rbcr == 0 || --registers_.rbcr != 0) continue;
    registers_.isr |= rdc;
    registers_.cr |= rd_done;
    if (const auto page = std::exchange(registers_.page_after_packet, {})) free_pages_up_to(*page);
  }
}

// ---- Frames

void Rtl8019::transmit(Context& board) {
  registers_.tsr = 0;
  if (!is_on_wire()) return end_transmission();
  std::string frame(registers_.tbcr, '\0');
  registers_.clda = registers_.tpsr << 8;
  for (char& byte : frame) byte = static_cast<char>(byte_at(registers_.clda++));
  // With TCR.CRC set, the frame brings its own FCS.
  if (bit(registers_.tcr, 0)) frame.resize(frame.size() - std::min<std::size_t>(frame.size(), 4));
  registers_.cr |= txp;
  wire_.send(board, std::move(frame));
}

void Rtl8019::end_transmission() {
  registers_.cr &= ~txp;
  registers_.tsr = 0x03;
  registers_.isr |= ptx;
}

void Rtl8019::advance(Context& board, States /*from*/) {
  std::optional<EthernetWire::Crossing> ended = wire_.advance(board);
  if (!ended) return;
  if (ended->is_from_board) {
    end_transmission();
  } else if (accepts(ended->frame)) {
    store(std::move(ended->frame));
  }
  update_interrupt(board);
}

bool Rtl8019::accepts(std::string_view frame) const {
  const std::size_t least = (registers_.rcr & ar) != 0 ? station_address_size : 60;
  if (!is_running() || !is_on_wire() || frame.size() < least) return false;
  const std::string_view destination = frame.substr(0, station_address_size);
  if (destination == "\xFF\xFF\xFF\xFF\xFF\xFF") return (registers_.rcr & ab) != 0;
  if ((destination[0] & 1) != 0) {
    const unsigned hash = multicast_hash(destination);
    return (registers_.rcr & am) != 0 && bit(registers_.mar[hash / 8], hash % 8);
  }
  return (registers_.rcr & pro) != 0 ||
         std::equal(
             registers_.par.begin(), registers_.par.end(), destination.begin(),
             [](std::uint8_t own, char byte) { return own == static_cast<std::uint8_t>(byte); });
}

void Rtl8019::miss() {
  constexpr std::uint8_t counter_limit = 192;
  registers_.rsr = (registers_.rsr & phy) | mpa;
  if (registers_.missed < counter_limit) ++registers_.missed;
  if (bit(registers_.missed, 7)) registers_.isr |= cnt;
}

void Rtl8019::store(std::string frame) {
  Registers& now = registers_;
  now.rsr = intact | ((frame[0] & 1) != 0 ? phy : 0);
  if ((now.rcr & mon) != 0) return miss();
  if (now.pstart < nic_first_page || now.pstop > nic_page_limit || now.curr < now.pstart ||
      now.curr >= now.pstop) {
    fault(
        "the Ethernet controller has no ring to store a frame in: PSTART is {:#04x}, CURR {:#04x} "
        "and PSTOP {:#04x}, and its buffer has the pages 0x40 to 0x7f",
        now.pstart, now.curr, now.pstop);
  }

  const std::uint32_t fcs = ~ethernet_crc(frame);
  for (unsigned shift = 0; shift < 32; shift += 8) frame += static_cast<char>(fcs >> shift);
  bool fits = !now.ring_is_full;
  std::uint8_t next = page_after(now.curr);
  for (std::size_t room = 256; room < nic_header_size + frame.size(); room += 256) {
    fits = fits && next != now.bnry && next != now.curr;
    next = page_after(next);
  }
  if (!fits) {
    now.isr |= ovw | rst;
    return miss();
  }

  const std::string header{static_cast<char>(now.rsr), static_cast<char>(next),
                           static_cast<char>(frame.size()), static_cast<char>(frame.size() >> 8)};
  now.clda = now.curr << 8;
  for (const char byte : header + frame) {
    put_byte(now.clda, byte);
    if (++now.clda == now.pstop << 8) now.clda = now.pstart << 8;
  }
  now.curr = next;
  now.ring_is_full = next == now.bnry;
  now.isr |= prx;
}

}  // namespace hinoki::simulator::aki_h8
