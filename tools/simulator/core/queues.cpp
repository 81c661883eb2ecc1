#include "simulator/core/queues.h"

#include <algorithm>

namespace hinoki::simulator {

Queue Queues::add() {
  outbound_.change().emplace_back();
  return static_cast<Queue>(outbound_->size() - 1);
}

void Queues::schedule(Delivery delivery) {
  std::deque<Delivery>& inbound = inbound_.change();
  const auto place =
      std::partition_point(inbound.begin(), inbound.end(),
                           [&](const Delivery& each) { return each.time <= delivery.time; });
  inbound.insert(place, std::move(delivery));
}

Queues::Delivery Queues::deliver() {
  std::deque<Delivery>& inbound = inbound_.change();
  Delivery first = std::move(inbound.front());
  inbound.pop_front();
  return first;
}

std::size_t Queues::undelivered(Queue queue, QueueKind kind) const {
  std::size_t count = 0;
  for (auto each = inbound_->begin(); each != inbound_->end(); ++each) {
    if (each->queue != queue) continue;
    if (kind != QueueKind::bytes) {
      ++count;
    } else if (const auto* const bytes = std::get_if<std::string>(&each->payload)) {
      count += bytes->size();
    }
  }
  return count;
}

void Queues::post(Queue queue, Message message) {
  if (is_open(queue)) outbound_.change()[index(queue)].messages.push_back(std::move(message));
}

std::vector<Message> Queues::take(Queue queue) {
  if (outbound_->at(index(queue)).messages.empty()) return {};
  return std::exchange(outbound_.change()[index(queue)].messages, {});
}

}  // namespace hinoki::simulator
