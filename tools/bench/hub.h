#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "bench/frame.h"
#include "bench/host_network.h"
#include "bench/plan.h"
#include "bench/tie.h"

namespace hinoki::bench {

/// The other end of a board's Ethernet cable. It gives the board an address, and leads forwarded
/// ports to it. Unless the plan is `online`, nothing that the board begins gets any further.
class Hub : public Tie {
 public:
  /// Gives the delay of each copy of a frame that is to arrive: none to drop it, two to repeat it.
  using Fate = std::function<std::vector<simulator::Duration>(const std::string&, bool to_board)>;

  static bool fits(const simulator::Machine& machine);
  Hub(simulator::Machine& machine, const NetworkPlan& plan);

  void pump(simulator::Machine& machine) override;
  void finish(simulator::Machine& /*machine*/) override {}
  [[nodiscard]] bool is_live() const override { return is_live_; }
  [[nodiscard]] bool is_busy() const override { return now_ < busy_until_; }

  /// Gives the host's port.
  std::uint16_t forward(ForwardPlan plan);
  void decide_by(Fate fate) { fate_ = std::move(fate); }
  [[nodiscard]] std::uint32_t board_address() const { return network_->board_address(); }
  [[nodiscard]] std::uint32_t host_address() const { return network_->host_address(); }

 private:
  struct Delayed {
    std::string frame;
    bool to_board;
  };

  void dispatch(const std::string& frame, bool to_board);
  void hear(const std::string& bytes);
  void follow_address(std::uint32_t address);
  [[nodiscard]] bool stays_inside(const Frame& frame) const;
  void stand_in_for_routers(const std::string& request);

  bool is_online_;
  bool is_live_;
  bool has_warned_ = false;
  simulator::Duration now_{};
  simulator::Duration busy_until_{};
  /// A client that came before the board listens would be refused. So clients wait until a little
  /// after it has shown its address, or else this long.
  simulator::Duration admits_clients_at_ = std::chrono::seconds(2);
  std::unique_ptr<HostNetwork> network_;
  std::vector<ForwardPlan> forwards_;
  /// The ports of the host's programs, and of the board, between which a datagram has come.
  std::set<std::pair<std::uint16_t, std::uint16_t>> udp_callers_;
  Fate fate_;
  std::multimap<simulator::Duration, Delayed> delayed_;
};

/// Writes every frame on the cable to a pcap file, with its virtual time.
std::unique_ptr<Tie> record_frames(simulator::Machine& machine, const fs::path& file);

}  // namespace hinoki::bench
