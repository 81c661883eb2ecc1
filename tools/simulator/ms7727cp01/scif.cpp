#include "simulator/ms7727cp01/scif.h"

#include <algorithm>
#include <utility>

#include "simulator/hitachi/sci.h"
#include "simulator/ms7727cp01/timers.h"

namespace hinoki::simulator::ms7727cp01 {

void Scif::reset(Context& board, ResetKind kind) {
  restart_receiver(board);
  RegisterFile::reset(board, kind);
  status_ = {};
  received_.clear();
  waiting_.clear();
  idle_at_ = never;
  configure(board);
}

void Scif::configure(Context& board) {
  const auto clock_hz = static_cast<double>(board.states_per_second() >> peripheral_clock_shift);
  set_format(board, hitachi::asynchronous_format(clock_hz, stored_[named("SCSMR2")],
                                                 stored_[named("SCBRR2")]));
  set_output(board, enabled(te) ? std::optional(txd()) : std::nullopt);
  hold_output(board, fifo_control(loopback) ? std::optional(Drive::high) : std::nullopt);
  set_input(board, enabled(re) && !fifo_control(loopback) ? std::optional(rxd()) : std::nullopt);
  if (fifo_control(flush_transmitter)) waiting_.clear();
  if (!enabled(te)) {
    stop_sending(board);
    status_.raise(tend);
  }
  shift_next(board);
  sense_counts();
}

void Scif::sense_counts() {
  constexpr std::array<std::size_t, 4> receive_triggers{1, 4, 8, 14};
  const std::uint32_t control = stored_[named("SCFCR2")];
  if (unread() >= receive_triggers[control >> 6]) {
    status_.raise(rdf);
    idle_at_ = never;
  }
  if (waiting_.size() <= 8U >> (control >> 4 & 3)) status_.raise(tdfe);
}

void Scif::take(Context& board, const Character& character) {
  if (character.parity_error || character.framing_error) status_.raise(er);
  if (character.is_break) status_.raise(brk);
  if (has_room()) received_.push_back(character);
  idle_at_ = board.now() + framing().time_of(15);
  sense_counts();
}

void Scif::shift_next(Context& board) {
  if (is_sending() || waiting_.empty() || !enabled(te)) return;
  shifting_ = waiting_.front();
  waiting_.erase(0, 1);
  send(board, shifting_);
}

void Scif::sent(Context& board) {
  if (fifo_control(loopback) && enabled(re)) {
    take(board, framing().decode(framing().encode(shifting_)));
  }
  if (waiting_.empty()) status_.raise(tend);
  shift_next(board);
  sense_counts();
}

void Scif::advance(Context& board, States from) {
  SerialPort::advance(board, from);
  if (idle_at_ > board.now()) return;
  idle_at_ = never;
  if (unread() != 0) status_.raise(dr);
}

States Scif::next_event(const Context& board) const {
  return std::min(SerialPort::next_event(board), idle_at_);
}

std::uint32_t Scif::requests() const {
  const auto request = [&](std::uint8_t enable, std::uint8_t flags) {
    return enabled(enable) && status_.has(flags) ? 1U : 0U;
  };
  return request(rie, er) | request(rie, rdf | dr) << 1 | request(rie, brk) << 2 |
         request(tie, tdfe) << 3;
}

std::uint32_t Scif::read_status() {
  std::uint32_t parity_errors = 0;
  std::uint32_t framing_errors = 0;
  for (const Character& each : received_) {
    parity_errors += each.parity_error ? 1 : 0;
    framing_errors += each.framing_error ? 1 : 0;
  }
  const Character next = received_.empty() ? Character{} : received_.front();
  return parity_errors % depth << 12 | framing_errors % depth << 8 | status_.read() |
         (next.framing_error ? 0x08 : 0) | (next.parity_error ? 0x04 : 0);
}

std::uint32_t Scif::read(Context& /*board*/, std::uint32_t row, unsigned /*size*/) {
  if (row == named("SCSSR2")) return read_status();
  if (row == named("SCFDR2")) return waiting_.size() << 8 | unread();
  if (row == named("SCFRDR2") && unread() != 0) {
    check_input();
    stored_[row] = received_.front().byte;
    received_.erase(received_.begin());
  }
  return stored_[row];
}

void Scif::write(Context& board, std::uint32_t row, unsigned /*size*/, std::uint32_t value) {
  if (row == named("SCFRDR2") || row == named("SCFDR2")) return;
  if (row == named("SCSSR2")) {
    status_.write(value);
  } else if (row == named("SCFTDR2")) {
    if (waiting_.size() == depth) fault("a byte was lost: SCFTDR2 was written while it was full");
    if (fifo_control(flush_transmitter)) return;
    hand_over(board, value);
    waiting_ += static_cast<char>(value);
    status_.clear(tend);
  } else {
    if (row == named("SCSCR2") && bit(value, 1)) fault("the SCIF's external clock is not modelled");
    stored_[row] = value;
    const bool flushes = row == named("SCFCR2") && fifo_control(flush_receiver);
    if (flushes || row <= named("SCBRR2")) {
      if (restart_receiver(board) || flushes) received_.clear();
    }
  }
  configure(board);
}

}  // namespace hinoki::simulator::ms7727cp01
