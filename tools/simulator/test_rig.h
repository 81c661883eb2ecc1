#pragma once

// Lets a test act on a board through real instructions, with no assembler.

#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "simulator/core/board.h"
#include "simulator/machine.h"
#include "simulator/parts/pin_probe.h"

namespace hinoki::simulator {

using Words = std::initializer_list<std::uint16_t>;
using namespace std::chrono_literals;

MATCHER_P(FaultsWith, text, "") {
  *result_listener << "reason " << static_cast<int>(arg.reason) << ": " << arg.message;
  return arg.reason == StopReason::fault && arg.message.find(text) != std::string::npos;
}

class Rig : public testing::Test {
 protected:
  /// `scratch` is RAM in which single instructions may run.
  void create(const Options& options, std::uint32_t scratch) {
    machine = Machine::create(options);
    dialect_ = machine->arch() == "sh3" ? sh3 : machine->arch() == "armv6m" ? armv6m : h8300h;
    scratch_ = scratch;
  }

  void put(std::uint32_t address, Words words) {
    std::vector<std::uint8_t> bytes;
    for (const std::uint16_t word : words) {
      bytes.push_back(dialect_.little_endian ? word & 0xFF : word >> 8);
      bytes.push_back(dialect_.little_endian ? word >> 8 : word & 0xFF);
    }
    machine->load(address, bytes);
  }

  std::uint32_t peek(std::uint32_t address, unsigned size) {
    std::array<std::uint8_t, 4> bytes{};
    EXPECT_TRUE(machine->peek(address, std::span(bytes).first(size)));
    std::uint32_t value = 0;
    for (unsigned index = 0; index < size; ++index) {
      value = value << 8 | bytes[dialect_.little_endian ? size - 1 - index : index];
    }
    return value;
  }

  [[nodiscard]] std::uint32_t get(unsigned number) const { return machine->read_register(number); }
  void set(unsigned number, std::uint32_t value) { machine->write_register(number, value); }
  void go(std::uint32_t address) { set(dialect_.pc, address); }
  [[nodiscard]] std::uint64_t states() const { return machine->counters().states; }

  [[nodiscard]] Duration time() const { return machine->counters().time; }

  /// Runs one instruction out of line, with interrupts held off.
  Stop execute(Words words) {
    const std::uint32_t resume = machine->pc();
    put(scratch_, words);
    go(scratch_);
    Stop stop = machine->step(Interrupts::hold);
    go(resume);
    return stop;
  }

  // These use registers 0 and 1.
  Stop try_write(std::uint32_t address, unsigned size, std::uint32_t value) {
    set(0, value);
    set(1, address);
    return execute({dialect_.stores.at(size / 2)});
  }
  Stop try_read(std::uint32_t address, unsigned size) {
    set(1, address);
    return execute({dialect_.loads.at(size / 2)});
  }
  void write(std::uint32_t address, unsigned size, std::uint32_t value) {
    EXPECT_EQ(try_write(address, size, value).message, "");
  }
  std::uint32_t read(std::uint32_t address, unsigned size) {
    EXPECT_EQ(try_read(address, size).message, "");
    return get(0) & (0xFFFFFFFF >> (32 - 8 * size));
  }

  Stop run(Duration time = 1s) { return machine->run({.time = time}); }

  /// Runs to the first instruction at `address`, and returns the states that had passed by then.
  std::uint64_t reach(std::uint32_t address) {
    machine->add_breakpoint(address);
    const Stop stop = run();
    machine->remove_breakpoint(address);
    EXPECT_EQ(stop.reason, StopReason::breakpoint) << stop.message;
    return states();
  }

  void probe(const char* pin, QueueKind kind = QueueKind::levels) {
    machine->board().add(PinProbe(pin, kind));
    machine->open(pin);
  }
  /// These three need a probe on the pin.
  void drive(const char* pin, Level level, Duration time = {}) {
    machine->send(pin, {time, level});
  }
  std::vector<Level> levels(const char* pin) {
    std::vector<Level> all;
    for (const Message& each : machine->take(pin)) all.push_back(std::get<Level>(each.payload));
    return all;
  }
  /// What the pin showed in the middle of each of `count` cells, the first of which is at `start`.
  std::string bits(const char* pin, Duration start, Duration cell, unsigned count) {
    std::string seen(count, '?');
    for (const Message& each : machine->take(pin)) {
      for (unsigned place = 0; place < count; ++place) {
        if (each.time > start + place * cell + cell / 2) continue;
        seen[place] = "01z"[static_cast<unsigned>(std::get<Level>(each.payload))];
      }
    }
    return seen;
  }

  std::unique_ptr<Machine> machine;

 private:
  struct Dialect {
    bool little_endian;
    unsigned pc;
    /// Between register 0 and where register 1 points, for 1, 2 and 4 bytes.
    std::array<std::uint16_t, 3> stores;
    std::array<std::uint16_t, 3> loads;
  };
  static constexpr Dialect sh3{true, 16, {0x2100, 0x2101, 0x2102}, {0x6010, 0x6011, 0x6012}};
  static constexpr Dialect h8300h{false, 9, {0x6898, 0x6990}, {0x6818, 0x6910}};
  static constexpr Dialect armv6m{true, 15, {0x7008, 0x8008, 0x6008}, {0x7808, 0x8808, 0x6808}};

  Dialect dialect_{};
  std::uint32_t scratch_ = 0;
};

/// An MS7727CP01 whose program spins, and whose handlers spin too.
class Sh : public Rig {
 protected:
  static constexpr std::uint32_t code = 0x8C010000;
  static constexpr std::uint32_t data = 0x8C020000;
  static constexpr std::uint32_t exception_handler = 0x8C030100;
  static constexpr std::uint32_t interrupt_handler = 0x8C030600;
  enum Register : std::uint8_t { pr = 17, vbr = 19, sr = 22, ssr = 41, spc = 42 };
  enum Opcode : std::uint16_t { nop = 0x0009, spin = 0xAFFE, sleep = 0x001B, rte = 0x002B };
  enum Address : std::uint32_t {
    intevt2 = 0xA4000000,
    tstr = 0xFFFFFE92,
    tcor0 = 0xFFFFFE94,
    tcnt0 = 0xFFFFFE98,
    tcr0 = 0xFFFFFE9C,
    ipra = 0xFFFFFEE2,
    expevt = 0xFFFFFFD4,
  };

  Sh() { start({.model = "ms7727cp01", .baud = 115200}); }

  void start(const Options& options) {
    create(options, 0xA5007000);
    machine->start_at(code);
    for (const std::uint32_t address : {code, exception_handler, interrupt_handler}) {
      put(address, {spin, nop});
    }
    set(vbr, exception_handler - 0x100);
  }
  void mask(unsigned level) { set(sr, 0x40000000 | level << 4); }
  /// 1 ms, at level 4.
  void start_tick() {
    write(tcor0, 4, 1499);
    write(tcnt0, 4, 1499);
    write(tcr0, 2, 0x21);
    write(ipra, 2, 0x4000);
    write(tstr, 1, 1);
  }
};

/// An AKI-H8/3069F just out of reset, with a stack, whose program and handlers spin.
class H8 : public Rig {
 protected:
  static constexpr std::uint32_t code = 0x1000;
  static constexpr std::uint32_t data = 0xFFD000;
  static constexpr std::uint32_t stack = 0xFFFF00;
  enum Register : std::uint8_t { sp = 7, ccr = 8 };
  enum Opcode : std::uint16_t { nop = 0x0000, spin = 0x40FE, sleep = 0x0180, rte = 0x5670 };

  H8() { start({.model = "aki-h8-3069f", .baud = 38400}); }

  static std::uint16_t handler(unsigned vector) { return 0x200 + 16 * vector; }
  void start(const Options& options) {
    create(options, 0xFFC000);
    for (unsigned vector = 1; vector < 64; ++vector) {
      put(4 * vector, {0, handler(vector)});
      put(handler(vector), {spin});
    }
    put(0, {0, code});
    put(code, {spin});
    machine->power_on();
    set(sp, stack);
  }
};

/// A micro:bit just out of reset, whose program and handlers spin.
class Microbit : public Rig {
 protected:
  static constexpr std::uint32_t code = 0x1000;
  static constexpr std::uint32_t stack = 0x20004000;
  enum Register : std::uint8_t { sp = 13, lr, xpsr = 16, psp = 18, primask, control };
  enum Opcode : std::uint16_t { nop = 0xBF00, spin = 0xE7FE, wfi = 0xBF30, bx_lr = 0x4770 };
  enum SystemAddress : std::uint32_t { iser = 0xE000E100, ispr = 0xE000E200, icpr = 0xE000E280 };

  Microbit() {
    create({.model = "microbit", .baud = 115200}, 0x20000000);
    for (unsigned number = 2; number < 48; ++number) {
      put(4 * number, {static_cast<std::uint16_t>(handler(number) + 1), 0});
      put(handler(number), {spin});
    }
    put(0, {stack & 0xFFFF, stack >> 16, code + 1, 0});
    put(code, {spin});
    machine->power_on();
  }

  static std::uint32_t handler(unsigned number) { return 0x200 + 16 * number; }
  /// The nRF51's registers are all words.
  void store(std::uint32_t address, std::uint32_t value) { write(address, 4, value); }
  std::uint32_t word(std::uint32_t address) { return read(address, 4); }
};

}  // namespace hinoki::simulator
