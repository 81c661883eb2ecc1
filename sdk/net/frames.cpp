#include "frames.h"

#include <hinoki/ethernet.h>
#include <lwip/etharp.h>
#include <lwip/sys.h>
#include <lwip/timeouts.h>
#include <netif/ethernet.h>

#include "copying.h"
#include "random.h"

namespace hinoki::net {

netif interface;
FrameCounts frame_counts;

namespace {

constexpr size_t ethernet_header_size = 14;
constexpr size_t largest_frame = 1514;
constexpr uint32_t link_check_period = 500;

uint8_t own_ethernet_address[6];

// Frames that wait for the chip. lwIP leaves a buffer alone while we hold a reference to it.
constexpr unsigned queue_capacity = 32;
pbuf* queued_frames[queue_capacity];
unsigned first_queued;
unsigned queued_count;

// A flood must not starve the tasks of lower priority, so receiving gets a share of each period.
// If broadcasts have used that up, they are shut out for a while, and other frames get through.
class FloodGuard {
 public:
  // The milliseconds for which no frame may be taken.
  uint32_t rest(uint32_t now) {
    if (now - period_began_ >= period) {
      period_began_ = now;
      busy_ = balance_ = 0;
    }
    return is_resting() ? period - (now - period_began_) : 0;
  }
  bool is_resting() const { return busy_ >= share; }

  // Whole milliseconds are a fair sample, since frames do not keep step with the tick.
  void count(uint32_t milliseconds, bool is_for_many) {
    busy_ += milliseconds;
    balance_ += is_for_many ? 1 : -1;
    if (!is_resting() || balance_ <= 0 || is_shut_) return;
    is_shut_ = true;
    hinoki_ethernet_accept(false, false);
    sys_timeout(shut_time, readmit_broadcasts, this);
  }

 private:
  static constexpr uint32_t period = 20;
  static constexpr uint32_t share = 14;
  static constexpr uint32_t shut_time = 100;

  static void readmit_broadcasts(void* guard) {
    static_cast<FloodGuard*>(guard)->is_shut_ = false;
    hinoki_ethernet_accept(true, LWIP_IGMP);
  }

  uint32_t period_began_;
  uint32_t busy_;
  int balance_;
  bool is_shut_;
} flood_guard;

// The sum of what follows a plain IP header is that which TCP, UDP and ICMP will ask for.
void read_frame(pbuf& frame) {
  constexpr size_t headers = ETH_PAD_SIZE + ethernet_header_size + IP_HLEN;
  auto* const start = static_cast<char*>(frame.payload);
  const size_t first_part = LWIP_MIN(frame.len, headers);
  hinoki_ethernet_read(start + ETH_PAD_SIZE, first_part - ETH_PAD_SIZE);
  const size_t rest = frame.len - first_part;
  known_sum = {start + first_part, rest, hinoki_ethernet_read(start + first_part, rest)};
  for (pbuf* part = frame.next; part != nullptr; part = part->next) {
    hinoki_ethernet_read(part->payload, part->len);
  }
}

// Gives whether it was a broadcast or a multicast.
bool receive_frame(size_t size) {
  const bool has_fit_size = size > ethernet_header_size && size <= largest_frame;
  pbuf* const frame = has_fit_size ? pbuf_alloc(PBUF_RAW, ETH_PAD_SIZE + size, PBUF_POOL) : nullptr;
  if (frame == nullptr) {
    hinoki_ethernet_end_reading();
    ++frame_counts.dropped;
    return false;
  }
  read_frame(*frame);
  hinoki_ethernet_end_reading();
  ++frame_counts.received;
  const bool is_for_many = (static_cast<const eth_hdr*>(frame->payload)->dest.addr[0] & 1) != 0;
  ethernet_input(frame, &interface);
  known_sum = {};
  return is_for_many;
}

bool try_to_send(const pbuf& frame) {
  if (!hinoki_ethernet_begin_writing(frame.tot_len - ETH_PAD_SIZE)) return false;
  hinoki_ethernet_write(static_cast<char*>(frame.payload) + ETH_PAD_SIZE, frame.len - ETH_PAD_SIZE);
  for (const pbuf* part = frame.next; part != nullptr; part = part->next) {
    hinoki_ethernet_write(part->payload, part->len);
  }
  hinoki_ethernet_end_writing();
  ++frame_counts.sent;
  return true;
}

err_t send_frame(netif* /*interface*/, pbuf* frame) {
  if (frame->tot_len > ETH_PAD_SIZE + largest_frame) return ERR_BUF;
  send_queued_frames();
  if (queued_count == 0 && try_to_send(*frame)) return ERR_OK;
  if (queued_count == queue_capacity) return ERR_MEM;
  // Data that an app has only lent to lwIP will not last.
  bool is_lent = false;
  for (const pbuf* part = frame; part != nullptr; part = part->next)
    is_lent |= PBUF_NEEDS_COPY(part);
  pbuf* const kept = is_lent ? pbuf_clone(PBUF_RAW, PBUF_RAM, frame) : frame;
  if (kept == nullptr) return ERR_MEM;
  if (!is_lent) pbuf_ref(kept);
  queued_frames[(first_queued + queued_count++) % queue_capacity] = kept;
  return ERR_OK;
}

void check_link(void* /*unused*/) {
  if (hinoki_ethernet_check()) {
    netif_set_link_up(&interface);
  } else {
    netif_set_link_down(&interface);
  }
  sys_timeout(link_check_period, check_link, nullptr);
}

err_t describe_interface(netif* ethernet) {
  ethernet->name[0] = 'e';
  ethernet->name[1] = 'n';
  ethernet->hwaddr_len = ETH_HWADDR_LEN;
  memcpy(ethernet->hwaddr, own_ethernet_address, ETH_HWADDR_LEN);
  ethernet->mtu = largest_frame - ethernet_header_size;
  ethernet->flags = NETIF_FLAG_BROADCAST | NETIF_FLAG_ETHARP | NETIF_FLAG_ETHERNET |
                    (LWIP_IGMP ? NETIF_FLAG_IGMP : 0);
  ethernet->output = etharp_output;
  ethernet->linkoutput = send_frame;
  return ERR_OK;
}

}  // namespace

void start_ethernet() {
  if (!hinoki_ethernet_start(own_ethernet_address)) {
    hinoki_report("the Ethernet chip does not answer");
  }
  hinoki_ethernet_accept(true, LWIP_IGMP);
  for (const uint8_t byte : own_ethernet_address) stir_random(byte);
}

void add_interface() {
  netif_add_noaddr(&interface, nullptr, describe_interface, nullptr);
  netif_set_default(&interface);
  netif_set_up(&interface);
  check_link(nullptr);
}

uint32_t take_frame() {
  if (const uint32_t rest = flood_guard.rest(sys_now()); rest != 0) return rest;
  const size_t size = hinoki_ethernet_begin_reading();
  // The driver may have slept to recover from an overflow, which does not count. But all the time
  // from one broadcast to the next that is waiting does, since small ones cost little else.
  static bool was_for_many;
  static uint32_t counted_until;
  if (!was_for_many) counted_until = sys_now();
  was_for_many = size != 0 && receive_frame(size);
  if (size == 0) return UINT32_MAX;
  const uint32_t now = sys_now();
  flood_guard.count(now - counted_until, was_for_many);
  counted_until = now;
  was_for_many &= !flood_guard.is_resting();
  return 0;
}

void send_queued_frames() {
  while (queued_count != 0 && try_to_send(*queued_frames[first_queued])) {
    pbuf_free(queued_frames[first_queued]);
    first_queued = (first_queued + 1) % queue_capacity;
    --queued_count;
  }
}

unsigned room_for_frames() { return queue_capacity - queued_count; }

void arm_ethernet() { hinoki_ethernet_arm(!flood_guard.is_resting(), queued_count != 0); }

}  // namespace hinoki::net
