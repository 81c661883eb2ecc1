#pragma once

#include <deque>
#include <optional>
#include <string>

#include "simulator/core/copy_on_write.h"
#include "simulator/core/device.h"

namespace hinoki::simulator::aki_h8 {

/// A 10BASE-T cable, at half duplex and without collisions: one frame at a time, and the board's
/// before any that the host has waiting. Frames have no FCS. Its queues are:
///
///   NAME       frames, to and from a test
///   NAME.hub   the same, for the host's network
///   NAME.tap   every frame that has crossed, in either direction
///   NAME.link  levels from the host; low unplugs the cable
class EthernetWire {
 public:
  struct Crossing {
    std::string frame;
    bool is_from_board;
  };

  void connect(Context& board, const std::string& name);
  void receive(Context& board, Queue queue, const Payload& payload);
  [[nodiscard]] std::size_t backlog() const { return arriving_->size(); }
  [[nodiscard]] bool has_link() const { return has_link_; }

  void send(Context& board, std::string frame);
  /// Takes back the board's frame, unless that has begun. Gives whether none is left.
  bool withdraw();
  /// Cuts the board's frame off, even if it has begun.
  void abort();

  [[nodiscard]] States next_event() const { return crossing_ ? end_ : never; }
  /// Gives the frame that ends now, if any, and starts the next.
  std::optional<Crossing> advance(Context& board);

 private:
  void start_next(Context& board);

  Queue test_{}, hub_{}, tap_{}, link_{};
  bool has_link_ = true;
  CopyOnWrite<std::deque<std::string>> arriving_;
  std::optional<std::string> leaving_;
  std::optional<Crossing> crossing_;
  States end_ = 0;
};

}  // namespace hinoki::simulator::aki_h8
