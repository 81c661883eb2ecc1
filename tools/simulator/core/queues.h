#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "simulator/core/copy_on_write.h"
#include "simulator/core/events.h"
#include "simulator/messages.h"

namespace hinoki::simulator {

enum class Queue : std::uint16_t {};

/// The messages that are on their way between a board's devices and the host.
class Queues {
 public:
  struct Delivery {
    States time;
    Queue queue;
    Payload payload;
  };

  Queue add();

  // To the board, in the order of their times and otherwise as they were sent.
  void schedule(Delivery delivery);
  [[nodiscard]] States next_delivery() const {
    return inbound_->empty() ? never : inbound_->front().time;
  }
  Delivery deliver();
  /// The bytes of a stream, or else the messages, that have not been delivered.
  [[nodiscard]] std::size_t undelivered(Queue queue, QueueKind kind) const;

  // To the host. A queue that it has not opened keeps nothing.
  void open(Queue queue) { outbound_.change()[index(queue)].open = true; }
  [[nodiscard]] bool is_open(Queue queue) const { return outbound_->at(index(queue)).open; }
  void post(Queue queue, Message message);
  std::vector<Message> take(Queue queue);

 private:
  struct Outbound {
    bool open = false;
    std::vector<Message> messages;
  };

  static std::size_t index(Queue queue) { return static_cast<std::size_t>(queue); }

  CopyOnWrite<std::deque<Delivery>> inbound_;
  CopyOnWrite<std::vector<Outbound>> outbound_;
};

}  // namespace hinoki::simulator
