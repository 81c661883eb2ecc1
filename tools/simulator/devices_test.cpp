// What a board does for any device: pins, queues, events and snapshots.

#include "simulator/core/bits.h"
#include "simulator/parts/resistor.h"
#include "simulator/test_rig.h"
#include "support/error.h"

namespace hinoki::simulator {
namespace {

using testing::ElementsAre;

constexpr std::uint32_t p4ddr = 0xFEE003;
constexpr std::uint32_t p4dr = 0xFFFFD3;
constexpr std::uint32_t p4pcr = 0xFEE03E;
constexpr std::uint32_t spare_address = 0x600000;

/// A peripheral whose output changes every 1,024 states while its register holds 1.
class SquareWave : public Device {
 public:
  void connect(Context& board) override { pin_ = board.pin("P40"); }
  void write(Context& board, std::uint32_t /*offset*/, unsigned /*size*/,
             std::uint32_t value) override {
    on_ = value == 1;
    advance(board, board.now());
  }
  void advance(Context& board, States /*from*/) override {
    board.drive(pin_, on_ ? push_pull(bit(board.now(), clock.shift)) : Drive::released);
  }
  [[nodiscard]] States next_event(const Context& board) const override {
    return on_ && board.has_listener(pin_) ? clock.time_of(board.now(), 1) : never;
  }
  [[nodiscard]] Rank rank() const override { return Rank::peripheral; }

 private:
  static constexpr Prescaler clock{10};
  Pin pin_{};
  bool on_ = false;
};

/// A part that pulls P60 low while P41 is high, as an open drain, and sends frames back reversed.
class Responder : public Device {
 public:
  void connect(Context& board) override {
    board.listen(board.pin("P41"));
    board.add_queue("link", QueueKind::frames);
  }
  void pin_changed(Context& board, Pin pin) override {
    board.drive(board.pin("P60"), board.level(pin) == Level::high ? Drive::low : Drive::floating);
  }
  void receive(Context& board, Queue queue, const Payload& payload) override {
    const auto& frame = std::get<std::string>(payload);
    board.post(queue, std::string(frame.rbegin(), frame.rend()));
    ++frames_;
  }
  std::uint32_t read(Context& /*board*/, std::uint32_t /*offset*/, unsigned /*size*/) override {
    return std::exchange(frames_, 0);
  }

 private:
  std::uint32_t frames_ = 0;
};

class Devices : public H8 {
 protected:
  template <class D>
  void add(D device) {
    machine->board().add(device, {bytes_at(spare_address, 1)});
  }
  void sleep_for(Duration time) {
    put(code, {sleep});
    EXPECT_EQ(machine->run({.time = time, .through_sleep = true}).reason, StopReason::limit);
  }
};

TEST_F(Devices, APinFollowsPullsAndOutputs) {
  probe("P40");
  write(p4pcr, 1, 1);
  write(p4ddr, 1, 1);
  const Duration before = machine->counters().time;
  write(p4dr, 1, 1);
  const std::vector<Message> seen = machine->take("P40");
  ASSERT_EQ(seen.size(), 4);
  EXPECT_EQ(seen[0], (Message{0ns, Level::floating}));
  EXPECT_EQ(seen[1].payload, Payload(Level::high));
  EXPECT_EQ(seen[2].payload, Payload(Level::low));
  EXPECT_EQ(seen[3], (Message{before + 250ns, Level::high})) << "five states";
}

TEST_F(Devices, TheHostDrivesAPinAtTheTimesThatItNames) {
  probe("P40");
  machine->board().add(Resistor("P40", Drive::pull_down));
  drive("P40", Level::floating, 3ms);
  drive("P40", Level::high, 1ms);
  EXPECT_EQ(machine->backlog("P40"), 2);
  EXPECT_EQ(read(p4dr, 1), 0xFE);
  run(2ms);
  EXPECT_EQ(read(p4dr, 1), 0xFF);
  run(2ms);
  EXPECT_THAT(machine->take("P40"), ElementsAre(Message{0ms, Level::low}, Message{1ms, Level::high},
                                                Message{3ms, Level::low}));
}

TEST_F(Devices, AVoltageReadsAsALevelToo) {
  probe("P70", QueueKind::voltages);
  machine->send("P70", {.payload = Volts{1.25}});
  EXPECT_EQ(read(0xFFFFD6, 1), 0xFE);
  machine->send("P70", {.payload = Volts{4}});
  EXPECT_EQ(read(0xFFFFD6, 1), 0xFF);
  EXPECT_EQ(machine->take("P70").back().payload, Payload(Volts{4}));
}

TEST_F(Devices, APartAnswersOnAnOpenDrainLineAtOnce) {
  add(Responder());
  write(p4ddr, 1, 2);
  EXPECT_EQ(read(0xFFFFD5, 1), 0xFF);
  write(p4dr, 1, 2);
  EXPECT_EQ(read(0xFFFFD5, 1), 0xFE);
  write(0xFEE005, 1, 1);
  EXPECT_THAT(try_write(0xFFFFD5, 1, 1),
              FaultsWith("short circuit: two outputs drive the pin P60"));
}

TEST_F(Devices, APeripheralTakesAPinFromItsPortAndGivesItBack) {
  add(SquareWave());
  write(p4ddr, 1, 1);
  write(spare_address, 1, 1);
  probe("P40");
  sleep_for(160us);
  write(spare_address, 1, 0);
  const std::vector<Message> seen = machine->take("P40");
  ASSERT_EQ(seen.size(), 5);
  EXPECT_EQ(seen[1], (Message{51200ns, Level::high}));
  EXPECT_EQ(seen[2], (Message{102400ns, Level::low}));
  EXPECT_EQ(seen[4].payload, Payload(Level::low));
}

TEST_F(Devices, AnOutputWithoutAListenerCostsNoEventsButStillReadsTrue) {
  add(SquareWave());
  write(spare_address, 1, 1);
  run(60us);
  EXPECT_EQ(read(p4dr, 1), 0xFF);
  run(50us);
  EXPECT_EQ(read(p4dr, 1), 0xFE);
  put(code, {sleep});
  EXPECT_EQ(run().reason, StopReason::asleep);
}

TEST_F(Devices, SnapshotsHoldPartsPinsAndQueuesAndADebuggerDisturbsNothing) {
  add(Responder());
  probe("P60");
  machine->open("link");
  machine->send("link", {1ms, "abc"});
  machine->push_snapshot();
  for (int attempt = 0; attempt < 2; ++attempt) {
    write(p4dr, 1, 2);
    write(p4ddr, 1, 2);
    sleep_for(2ms);
    EXPECT_EQ(peek(spare_address, 1), 1);
    EXPECT_EQ(peek(spare_address, 1), 1);
    EXPECT_THAT(machine->take("link"), ElementsAre(Message{1ms, "cba"}));
    EXPECT_THAT(levels("P60"), ElementsAre(Level::high, Level::low));
    machine->restore_snapshot();
  }
}

TEST_F(Devices, ASecondSerialPortReachesTheHostInItsOwnFormat) {
  machine->open("serial0");
  machine->send("serial0", {.payload = TerminalSettings{LineFormat{9600, 8, Parity::even}}});
  machine->send("serial0", {1ms, "?"});
  write(0xFFFFB0, 2, 0x2040);
  write(0xFFFFB2, 1, 0x30);
  run(2ms);
  EXPECT_EQ(machine->backlog("serial0"), 1);
  EXPECT_EQ(read(0xFFFFB4, 1), 0x84) << "eleven bits take 1.14 ms";
  run(200us);
  EXPECT_EQ(read(0xFFFFB5, 1), '?');
  write(0xFFFFB3, 1, '!');
  write(0xFFFFB4, 1, 0x40);
  const Duration sent = time() + 11 * 104us;
  run(2ms);
  EXPECT_THAT(machine->take("serial0"), ElementsAre(Message{sent, "!"}));
  write(0xFFFFB0, 1, 0x30);
  EXPECT_THAT(try_write(0xFFFFB4, 1, read(0xFFFFB4, 1) & 0x7F), FaultsWith("serial0's UART"));
}

TEST_F(Devices, RefusesWhatDoesNotFitAndStaysAsItWas) {
  EXPECT_THROW(probe("P99"), Error);
  EXPECT_THROW(machine->take("P99"), Error);
  EXPECT_THROW(machine->send("serial0", {.payload = Level::low}), Error);
  EXPECT_THROW(machine->board().add(Responder(), {bytes_at(0xFFFFCF, 2)}), Error);
  const std::size_t own_queues = machine->queues().size();
  add(Responder());
  EXPECT_THROW(machine->board().add(Responder()), Error);
  EXPECT_EQ(machine->queues().size(), own_queues + 1);
}

}  // namespace
}  // namespace hinoki::simulator
