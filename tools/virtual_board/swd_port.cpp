#include "virtual_board/swd_port.h"

#include <bit>
#include <utility>

namespace hinoki::virtual_board {
namespace {

constexpr unsigned line_reset_clocks = 50;
constexpr unsigned to_access_port = 1 << 1;
constexpr unsigned is_read = 1 << 2;
constexpr std::uint64_t ack_ok = 1;
constexpr std::uint64_t ack_fault = 4;

constexpr unsigned dp_id_or_abort = 0x0;
constexpr unsigned dp_control = 0x4;
constexpr unsigned dp_select = 0x8;
constexpr unsigned dp_read_buffer = 0xc;
constexpr std::uint32_t power_requests = 0x50000000;
constexpr std::uint32_t bus_error = 1 << 5;
constexpr std::uint32_t bad_write_data = 1 << 7;

constexpr unsigned ap_csw = 0x00;
constexpr unsigned ap_tar = 0x04;
constexpr unsigned ap_data = 0x0c;
constexpr unsigned ap_base = 0xf8;
constexpr unsigned ap_id = 0xfc;
constexpr std::uint32_t csw_size = 0x03;
constexpr std::uint32_t csw_increment = 0x10;
constexpr std::uint32_t csw_enabled = 0x40;

unsigned parity_of(std::uint64_t bits) { return std::popcount(bits) & 1; }
unsigned register_of(unsigned request) { return request >> 1 & 0xc; }
bool is_data_register(unsigned offset) { return offset >= ap_data && offset <= 0x1c; }

}  // namespace

void SwdPort::enter(Phase phase) {
  phase_ = phase;
  bits_ = 0;
  count_ = 0;
}

bool SwdPort::clock(std::optional<bool> driven) {
  high_clocks_ = driven.value_or(false) ? high_clocks_ + 1 : 0;
  if (high_clocks_ >= line_reset_clocks) enter(Phase::line_reset);
  bool level = driven.value_or(true);
  if (phase_ == Phase::idle && level) enter(Phase::request);
  if (phase_ == Phase::request || phase_ == Phase::data) bits_ |= std::uint64_t{level} << count_++;

  if (phase_ == Phase::line_reset && !level) {
    enter(Phase::idle);
  } else if (phase_ == Phase::request && count_ == 8) {
    answer_request();
  } else if (phase_ == Phase::data && count_ == 33) {
    if (parity_of(bits_) != 0) {
      sticky_ |= bad_write_data;
    } else if (accepted_) {
      write_register((request_ & to_access_port) != 0, register_of(request_), bits_);
    }
    enter(Phase::idle);
  } else if (phase_ == Phase::reply) {
    // The acknowledgement, the data of a read, and two clocks to turn the line around.
    const bool reading = (request_ & is_read) != 0;
    level = (bits_ >> count_++ & 1) != 0;
    if (count_ == (reading ? 3 + 33 + 2 : 3 + 2)) enter(reading ? Phase::idle : Phase::data);
  }
  return level;
}

void SwdPort::answer_request() {
  request_ = bits_;
  constexpr unsigned start_stop_park = 0xc1;
  if ((request_ & start_stop_park) != 0x81 || parity_of(request_ & 0x3e) != 0) {
    enter(Phase::out_of_step);
    return;
  }
  const bool access_port = (request_ & to_access_port) != 0;
  const unsigned offset = register_of(request_);
  accepted_ = sticky_ == 0 || (!access_port && offset != dp_read_buffer);
  const std::uint64_t value =
      accepted_ && (request_ & is_read) != 0 ? read_register(access_port, offset) : 0;
  enter(Phase::reply);
  bits_ = (accepted_ ? ack_ok : ack_fault) | value << 3 | std::uint64_t{parity_of(value)} << 35;
}

std::uint32_t SwdPort::read_register(bool access_port, unsigned offset) {
  // A read of the access port gives the outcome of the one before.
  if (access_port) return std::exchange(read_buffer_, read_access_port((select_ & 0xf0) | offset));
  if (offset == dp_id_or_abort) return 0x0bb11477;
  if (offset != dp_control) return read_buffer_;
  return control_ | (control_ & power_requests) << 1 | sticky_;
}

void SwdPort::write_register(bool access_port, unsigned offset, std::uint32_t value) {
  constexpr std::uint32_t detect_overrun = 1;
  if (access_port) {
    write_access_port((select_ & 0xf0) | offset, value);
  } else if (offset == dp_id_or_abort) {
    if ((value & 1 << 2) != 0) sticky_ &= ~bus_error;
    if ((value & 1 << 3) != 0) sticky_ &= ~bad_write_data;
  } else if (offset == dp_control) {
    control_ = value & (power_requests | detect_overrun);
  } else if (offset == dp_select) {
    select_ = value;
  }
}

std::uint32_t SwdPort::read_access_port(unsigned offset) {
  if (select_ >> 24 != 0) return 0;
  if (is_data_register(offset)) return transfer(offset, std::nullopt);
  switch (offset) {
    case ap_csw:
      return csw_ | csw_enabled;
    case ap_tar:
      return tar_;
    case ap_base:
      return 0xffffffff;  // no ROM table
    case ap_id:
      return 0x04770021;
    default:
      return 0;
  }
}

void SwdPort::write_access_port(unsigned offset, std::uint32_t value) {
  if (select_ >> 24 != 0) return;
  if (offset == ap_csw) csw_ = value & (csw_size | csw_increment);
  if (offset == ap_tar) tar_ = value;
  if (is_data_register(offset)) transfer(offset, value);
}

std::uint32_t SwdPort::transfer(unsigned offset, std::optional<std::uint32_t> value) {
  const bool banked = offset != ap_data;
  const unsigned size = banked || (csw_ & csw_size) >= 2 ? 4 : 1 << (csw_ & csw_size);
  const std::uint32_t address = banked ? (tar_ & ~0xfU) | (offset & 0xc) : tar_ & ~(size - 1);
  const unsigned lane = 8 * (address % 4);
  constexpr std::uint32_t counting_bits = 0x3ff;
  if (!banked && (csw_ & csw_increment) != 0) {
    tar_ = (tar_ & ~counting_bits) | ((tar_ + size) & counting_bits);
  }
  if (value) {
    const std::uint32_t mask = 0xffffffff >> (32 - 8 * size);
    if (!bus_.write(address, size, *value >> lane & mask)) sticky_ |= bus_error;
    return 0;
  }
  const std::optional<std::uint32_t> found = bus_.read(address, size);
  if (!found) sticky_ |= bus_error;
  return found.value_or(0) << lane;
}

}  // namespace hinoki::virtual_board
