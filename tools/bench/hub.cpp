#include "bench/hub.h"

#include <algorithm>

#include "bench/output_file.h"
#include "support/status.h"

namespace hinoki::bench {
namespace {

using namespace std::chrono_literals;

constexpr const char* hub_queue = "ethernet.hub";
constexpr const char* tap_queue = "ethernet.tap";
constexpr std::uint32_t leased_address = 0x0A00020F;  // 10.0.2.15
constexpr std::uint16_t dhcp_server_port = 67;

class FrameRecorder : public Tie {
 public:
  explicit FrameRecorder(const fs::path& path) : file_(path) {
    constexpr std::uint32_t nanosecond_format = 0xA1B23C4D, version = 0x00040002, ethernet = 1;
    write_words({nanosecond_format, version, 0, 0, UINT16_MAX, ethernet});
  }

  void pump(simulator::Machine& machine) override {
    for (const simulator::Message& message : machine.take(tap_queue)) {
      const auto& frame = std::get<std::string>(message.payload);
      const auto size = static_cast<std::uint32_t>(frame.size());
      write_words({static_cast<std::uint32_t>(message.time / 1s),
                   static_cast<std::uint32_t>(message.time % 1s / 1ns), size, size});
      file_.write(frame);
    }
    file_.flush();
  }

 private:
  void write_words(std::initializer_list<std::uint32_t> words) {
    for (const std::uint32_t word : words) {
      for (int shift = 0; shift < 32; shift += 8) {
        file_.write(std::string(1, static_cast<char>(word >> shift)));
      }
    }
  }

  OutputFile file_;
};

}  // namespace

bool Hub::fits(const simulator::Machine& machine) {
  return std::ranges::any_of(
      machine.queues(), [](const simulator::QueueInfo& each) { return each.name == hub_queue; });
}

Hub::Hub(simulator::Machine& machine, const NetworkPlan& plan)
    : is_online_(plan.online),
      is_live_(plan.online || !plan.forwards.empty()),
      network_(std::make_unique<HostNetwork>(leased_address)) {
  machine.open(hub_queue);
  for (const ForwardPlan& each : plan.forwards) {
    if (each.address != 0) follow_address(each.address);
    status("Serving", fmt::format("the board's {} port {} on localhost:{}",
                                  each.is_udp ? "UDP" : "TCP", each.board_port, forward(each)));
  }
}

std::uint16_t Hub::forward(ForwardPlan plan) {
  plan.host_port = network_->forward(plan.is_udp, plan.host_port, plan.board_port);
  return forwards_.emplace_back(plan).host_port;
}

void Hub::pump(simulator::Machine& machine) {
  now_ = machine.counters().time;
  for (const simulator::Message& message : machine.take(hub_queue)) {
    dispatch(std::get<std::string>(message.payload), false);
  }
  if (now_ >= admits_clients_at_) network_->poll(now_);
  while (true) {
    for (const std::string& frame : network_->take_frames()) dispatch(frame, true);
    if (delayed_.empty() || delayed_.begin()->first > now_) return;
    Delayed due = std::move(delayed_.extract(delayed_.begin()).mapped());
    if (!due.to_board) {
      hear(due.frame);
      continue;
    }
    const Frame frame(due.frame);
    if (frame.is_udp()) udp_callers_.emplace(frame.sender_port(), frame.target_port());
    constexpr std::size_t smallest_frame = 60;
    due.frame.resize(std::max(due.frame.size(), smallest_frame));
    machine.send(hub_queue, {.payload = due.frame});
  }
}

void Hub::dispatch(const std::string& frame, bool to_board) {
  for (const simulator::Duration delay :
       fate_ ? fate_(frame, to_board) : std::vector{simulator::Duration()}) {
    delayed_.emplace(now_ + delay, Delayed{frame, to_board});
    busy_until_ = std::max(busy_until_, now_ + delay + 50ms);
  }
}

void Hub::hear(const std::string& bytes) {
  const Frame frame(bytes);
  if (frame.is_arp() && frame.sender() != 0) {
    follow_address(frame.sender());
    admits_clients_at_ = std::min<simulator::Duration>(admits_clients_at_, now_ + 20ms);
  }
  if (is_online_ && frame.is_arp_request()) stand_in_for_routers(bytes);
  if (is_online_ || stays_inside(frame)) return network_->receive(bytes, now_);
  // A real network would not answer a broadcast either.
  const bool is_for_one = (bytes.front() & 1) == 0;
  if (!is_for_one || !frame.is_ip() || std::exchange(has_warned_, true)) return;
  print_warning(fmt::format("the board tried to reach {}, which needs --online",
                            address_text(frame.target())));
}

// The host must be on the board's own subnet, for the board may have no gateway.
void Hub::follow_address(std::uint32_t address) {
  if (address == board_address()) return;
  network_.reset();
  network_ = std::make_unique<HostNetwork>(address);
  for (const ForwardPlan& each : forwards_) {
    network_->forward(each.is_udp, each.host_port, each.board_port);
  }
}

// libslirp has a restricted mode, but that also drops the answers to forwarded datagrams.
bool Hub::stays_inside(const Frame& frame) const {
  if (frame.is_arp() || (frame.is_udp() && frame.target_port() == dhcp_server_port &&
                         (frame.target() == UINT32_MAX || frame.target() == host_address()))) {
    return true;
  }
  if (!frame.is_ip() || frame.target() != host_address()) return false;
  if (frame.is_udp()) return udp_callers_.contains({frame.target_port(), frame.sender_port()});
  return frame.is_icmp() || frame.is_later_fragment() ||
         (frame.is_tcp() && !frame.opens_connection());
}

// A board with fixed addresses asks for a gateway of its own choosing.
void Hub::stand_in_for_routers(const std::string& request) {
  const Frame frame(request);
  const std::uint32_t wanted = frame.target();
  if (wanted == 0 || frame.sender() == 0 || wanted == frame.sender() ||
      wanted - host_address() < 2) {
    return;
  }
  const std::string ours = std::string("\x52\x55", 2) + request.substr(38, 4);
  const std::string asker = request.substr(22, 10);
  dispatch(asker.substr(0, 6) + ours + request.substr(12, 9) + '\x02' + ours +
               request.substr(38, 4) + asker,
           true);
}

std::unique_ptr<Tie> record_frames(simulator::Machine& machine, const fs::path& file) {
  machine.open(tap_queue);
  return std::make_unique<FrameRecorder>(file);
}

}  // namespace hinoki::bench
