// What every device and part implements, and what it may ask of its board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "simulator/core/events.h"
#include "simulator/core/pins.h"
#include "simulator/core/queues.h"

namespace hinoki::simulator {

class Board;
class Device;

/// Names a device of a board, and of every copy of that board.
template <class D>
struct Handle {
  std::uint16_t index = 0;
};

/// The board as one device sees it, for the length of one call.
class Context {
 public:
  Context(Board& board, std::uint16_t device, States now)
      : board_(board), device_(device), now_(now) {}

  [[nodiscard]] States now() const { return now_; }
  [[nodiscard]] std::uint64_t states_per_second() const;
  /// Rounds up.
  [[nodiscard]] States states_in(Duration time) const;

  /// Throws Error if the board has no such pin.
  [[nodiscard]] Pin pin(std::string_view name) const;
  /// Those who listen hear of it after this call to the device, at the same virtual time.
  void drive(Pin pin, Drive drive);
  void drive(Pin pin, Volts volts);
  Level level(Pin pin);
  Volts volts(Pin pin);
  /// Asks for `pin_changed`, or no longer.
  void listen(Pin pin, bool on = true);
  /// An output that nobody listens to needs no event for each edge: before anyone reads the pin or
  /// begins to listen, the device is advanced, and then drives it as it should be by now.
  [[nodiscard]] bool has_listener(Pin pin) const;

  /// Makes a queue in each direction between this device and the host. For `connect`.
  Queue add_queue(std::string_view name, QueueKind kind);
  /// Sends to the host, stamped with the present time. Dropped unless the host opened the queue.
  void post(Queue queue, Payload payload);

  /// Another device, as it was last advanced: good for its settings, but not for its counters.
  template <class D>
  [[nodiscard]] const D& look_at(Handle<D> other) const {
    return static_cast<const D&>(device_at(other.index));
  }
  /// Calls `action(device, its_context)` on another device, which is brought up to date first.
  template <class D, class Action>
  auto with(Handle<D> other, const Action& action) {
    Context context(board_, other.index, now_);
    return action(static_cast<D&>(context.self()), context);
  }
  /// Accesses any device's register, by its physical address, and takes no time.
  std::uint32_t read(std::uint32_t address, unsigned size);
  void write(std::uint32_t address, unsigned size, std::uint32_t value);

  /// This write has changed whether memory works, or what it costs.
  void memory_changed();
  /// Must come before non-volatile cells change from `old` to `fresh`. If the power fails in this
  /// write, it makes `fresh` what the cells are left with and gives false, and the board stops.
  bool write_storage(std::span<const std::uint8_t> old, std::span<std::uint8_t> fresh);

 private:
  [[nodiscard]] const Device& device_at(std::uint16_t index) const;
  Device& self();

  Board& board_;
  std::uint16_t device_;
  States now_;
};

/// A peripheral of the chip, or a part outside it. A device is a copyable value: it refers to pins,
/// queues and other devices by their numbers, so that a copy of the board is a snapshot.
///
/// It does nothing between calls. The board advances it to the present before any call that may
/// change it, and asks for `next_event` and `requests` afterwards. Any call but `connect` and
/// `reset` may throw Fault or ChipReset. Override only what the device has.
class Device {
 public:
  Device() = default;
  Device(const Device&) = default;
  Device& operator=(const Device&) = default;
  virtual ~Device() = default;

  /// Comes once, first. Finds pins by name, and makes queues. May throw Error.
  virtual void connect(Context& /*board*/) {}
  /// Comes after `connect`, and with every reset of the chip. A part that the chip's reset does not
  /// reach heeds only ResetKind::power_on.
  virtual void reset(Context& /*board*/, ResetKind /*kind*/) {}

  /// `offset` and `size` are as the device's Span allows. A debugger reads a copy of the board.
  virtual std::uint32_t read(Context& /*board*/, std::uint32_t /*offset*/, unsigned /*size*/) {
    return 0;
  }
  virtual void write(Context& /*board*/, std::uint32_t /*offset*/, unsigned /*size*/,
                     std::uint32_t /*value*/) {}

  /// Lets the time from `from` to `board.now()` pass. It never reaches past `next_event`.
  virtual void advance(Context& /*board*/, States /*from*/) {}
  /// When the device next does something that others notice: a request, an edge that has a
  /// listener, a message or a reset. After `advance` it must lie in the future. Idle time is
  /// skipped up to here, so work out what only a read would show in `advance` instead.
  [[nodiscard]] virtual States next_event(const Context& /*board*/) const { return never; }

  /// A bit for each of its interrupt lines that is active.
  [[nodiscard]] virtual std::uint32_t requests() const { return 0; }
  /// For a timer: the enabled lines of the channels that are counting. The first is the tick.
  [[nodiscard]] virtual std::uint32_t armed() const { return 0; }
  /// For a timer: jumps to the moment at which it raises this line of its own. False if it cannot.
  virtual bool force(Context& /*board*/, unsigned /*line*/) { return false; }

  [[nodiscard]] virtual Rank rank() const { return Rank::outside; }
  /// The level or voltage of a pin that it listens to has changed, at `board.now()`.
  virtual void pin_changed(Context& /*board*/, Pin /*pin*/) {}

  /// The time of a message from the host has come. The payload suits the queue's kind.
  virtual void receive(Context& /*board*/, Queue /*queue*/, const Payload& /*payload*/) {}
  /// How much of what it has received the program has still to read.
  [[nodiscard]] virtual std::size_t backlog(Queue /*queue*/) const { return 0; }
};

/// The device that turns a board's 64 interrupt lines into requests. Numbers are those of DEF_INH.
class InterruptController : public Device {
 public:
  /// Whether it remembers a line that is no longer active, and so needs `lines_changed`.
  static constexpr bool latches = false;

  virtual void lines_changed(std::uint64_t /*lines*/) {}
  /// The most urgent of these lines and of the controller's own requests.
  [[nodiscard]] virtual Request select(std::uint64_t lines) const = 0;
  /// What this line would request.
  [[nodiscard]] virtual Request request_of(unsigned line) const = 0;
  [[nodiscard]] virtual std::optional<unsigned> line_of(unsigned number) const = 0;
  /// The CPU has accepted this request.
  virtual void acknowledge(Context& board, unsigned number) = 0;
  /// Requests an interrupt until it is accepted. False if the chip has no such interrupt.
  virtual bool raise(unsigned number) = 0;
};

}  // namespace hinoki::simulator
