#include "simulator/aki_h8/ethernet_wire.h"

#include <utility>

namespace hinoki::simulator::aki_h8 {

void EthernetWire::connect(Context& board, const std::string& name) {
  test_ = board.add_queue(name, QueueKind::frames);
  hub_ = board.add_queue(name + ".hub", QueueKind::frames);
  tap_ = board.add_queue(name + ".tap", QueueKind::frames);
  link_ = board.add_queue(name + ".link", QueueKind::levels);
}

void EthernetWire::receive(Context& board, Queue queue, const Payload& payload) {
  if (queue == link_) {
    has_link_ = std::get<Level>(payload) != Level::low;
  } else {
    arriving_.change().push_back(std::get<std::string>(payload));
    start_next(board);
  }
}

void EthernetWire::send(Context& board, std::string frame) {
  leaving_ = std::move(frame);
  start_next(board);
}

bool EthernetWire::withdraw() {
  leaving_.reset();
  return !crossing_ || !crossing_->is_from_board;
}

void EthernetWire::abort() {
  if (!withdraw()) *crossing_ = {"", false};
}

std::optional<EthernetWire::Crossing> EthernetWire::advance(Context& board) {
  if (!crossing_ || board.now() < end_) return std::nullopt;
  Crossing ended = *std::exchange(crossing_, std::nullopt);
  start_next(board);
  if (!has_link_) ended.frame.clear();
  if (ended.frame.empty()) return ended;
  board.post(tap_, ended.frame);
  if (ended.is_from_board) {
    board.post(test_, ended.frame);
    board.post(hub_, ended.frame);
  }
  return ended;
}

void EthernetWire::start_next(Context& board) {
  if (crossing_ || (!leaving_ && arriving_->empty())) return;
  if (leaving_) {
    crossing_ = {*std::exchange(leaving_, std::nullopt), true};
  } else {
    crossing_ = {arriving_->front(), false};
    arriving_.change().pop_front();
  }
  constexpr std::size_t preamble_fcs_and_gap = 24;
  constexpr Duration byte_time(800);
  end_ =
      board.now() + board.states_in(byte_time * (crossing_->frame.size() + preamble_fcs_and_gap));
}

}  // namespace hinoki::simulator::aki_h8
