// The serial GDB stub. It moves registers and memory and nothing more: `hinoki debug` stands
// between it and GDB, and makes breakpoints, steps and threads out of that.
#include "stub.h"

#include <hinoki/board.h>

#include "link.h"
#include "registers.h"
#include "services/watchdog.h"

extern "C" {
extern volatile uint8_t hinoki_bss_start[], hinoki_bss_end[];
uint32_t hinoki_gdb_registers[HINOKI_GDB_REGISTER_COUNT];
}

namespace hinoki::gdb {
namespace {

// The host looks for this. Change it with the packets, with link.h, or to have users renew a stub
// that they have in flash.
constexpr char version[] = "hinoki-stub-1";

// One packet, received or to be sent.
class Buffer {
 public:
  void clear() { size_ = position_ = 0; }
  unsigned room() const { return sizeof bytes_ - size_; }
  void add(uint8_t byte) {
    if (room() != 0) bytes_[size_++] = byte;
  }
  void add_text(const char* text) {
    for (; *text != '\0'; ++text) add(*text);
  }
  void add_hex(uint8_t byte) {
    add(digit(byte >> 4));
    add(digit(byte & 15));
  }

  bool is_used_up() const { return position_ == size_; }
  uint8_t take() { return is_used_up() ? 0 : bytes_[position_++]; }
  bool take_text(const char* text) {
    unsigned next = position_;
    for (; *text != '\0'; ++text, ++next) {
      if (next == size_ || bytes_[next] != *text) return false;
    }
    position_ = next;
    return true;
  }
  uint8_t take_hex() {
    const int high = value(take());
    return high << 4 | value(take());
  }
  // Also takes the separator.
  uint32_t take_number() {
    uint32_t number = 0;
    for (int next = value(take()); next >= 0; next = value(take())) number = number << 4 | next;
    return number;
  }
  uint8_t take_binary() {
    const uint8_t byte = take();
    return byte == '}' ? take() ^ 0x20 : byte;
  }

  // Returns false for a packet that was damaged on the way. The '$' has been read.
  bool receive() {
    clear();
    uint8_t sum = 0;
    for (uint8_t byte = next_byte(); byte != '#'; byte = next_byte()) {
      add(byte);
      sum += byte;
      if (byte != '$') continue;
      clear();
      sum = 0;
    }
    const int high = value(next_byte());
    return (high << 4 | value(next_byte())) == sum && room() != 0;
  }

  void send() const {
    uint8_t sum = 0;
    hinoki_board_put('$');
    for (unsigned index = 0; index < size_; ++index) {
      hinoki_board_put(static_cast<char>(bytes_[index]));
      sum += bytes_[index];
    }
    hinoki_board_put('#');
    hinoki_board_put(digit(sum >> 4));
    hinoki_board_put(digit(sum & 15));
  }

  static uint8_t next_byte() {
    for (;;) {
      board::postpone_watchdog();
      if (const int byte = hinoki_board_get(); byte >= 0) return byte;
    }
  }

 private:
  static char digit(unsigned number) { return "0123456789abcdef"[number]; }
  static int value(uint8_t letter) {
    if (letter >= '0' && letter <= '9') return letter - '0';
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
  }

  unsigned size_;
  unsigned position_;
  uint8_t bytes_[1080];
};

Buffer request;
Buffer reply;

// Device registers must be reached in their own width.
union Unit {
  uint32_t word;
  uint16_t half;
  uint8_t bytes[4];
};

unsigned width_of(uint32_t address, uint32_t size) {
  return (size == 2 || size == 4) && (address & (size - 1)) == 0 ? size : 1;
}

template <class Word>
volatile Word& memory(uint32_t address) {
  return *reinterpret_cast<volatile Word*>(address);
}

void read_memory(uint32_t address, uint32_t size) {
  const unsigned width = width_of(address, size);
  for (; size != 0 && reply.room() >= 2 * width; size -= width, address += width) {
    board::postpone_watchdog();
    Unit unit;
    if (width == 4) unit.word = memory<uint32_t>(address);
    if (width == 2) unit.half = memory<uint16_t>(address);
    if (width == 1) unit.bytes[0] = memory<uint8_t>(address);
    for (unsigned index = 0; index < width; ++index) reply.add_hex(unit.bytes[index]);
  }
}

void write_memory(uint32_t address, uint32_t size) {
  const unsigned width = width_of(address, size);
  for (; size != 0 && !request.is_used_up(); size -= width, address += width) {
    board::postpone_watchdog();
    Unit unit;
    for (unsigned index = 0; index < width; ++index) unit.bytes[index] = request.take_binary();
    if (width == 4) memory<uint32_t>(address) = unit.word;
    if (width == 2) memory<uint16_t>(address) = unit.half;
    if (width == 1) memory<uint8_t>(address) = unit.bytes[0];
  }
  reply.add_text(size == 0 ? "OK" : "E01");
}

void give_crc(uint32_t address, uint32_t size) {
  uint32_t crc = 0xffffffff;
  for (; size != 0; --size, ++address) {
    board::postpone_watchdog();
    crc ^= static_cast<uint32_t>(memory<uint8_t>(address)) << 24;
    for (int bit = 0; bit < 8; ++bit)
      crc = static_cast<int32_t>(crc) < 0 ? crc << 1 ^ 0x04c11db7 : crc << 1;
  }
  reply.add('C');
  for (int byte = 0; byte < 4; ++byte, crc <<= 8) reply.add_hex(crc >> 24);
}

void with_range(void (*action)(uint32_t, uint32_t)) {
  const uint32_t address = request.take_number();
  action(address, request.take_number());
}

void accept_input() {
  uint8_t given = link().given;
  while (!request.is_used_up()) {
    link().input[given++] = request.take_hex();
    if (given == link().taken) return reply.add_text("E01");
  }
  link().given = given;
  reply.add_text("OK");
}

void restart(uint32_t entry) {
  quiet_devices();
  link().taken = 0;
  link().given = 0;
  link().program_vectors = nullptr;
  for (volatile uint32_t& each : hinoki_gdb_registers) each = 0;
  prepare_start(entry);
  reply.add_text("OK");
}

void answer() {
  auto* const register_bytes = reinterpret_cast<uint8_t*>(hinoki_gdb_registers);
  reply.clear();
  if (request.take_text("g")) {
    read_memory(reinterpret_cast<uintptr_t>(register_bytes), sizeof hinoki_gdb_registers);
  } else if (request.take_text("G")) {
    for (unsigned index = 0; index < sizeof hinoki_gdb_registers; ++index) {
      register_bytes[index] = request.take_hex();
    }
    reply.add_text("OK");
  } else if (request.take_text("m")) {
    with_range(read_memory);
  } else if (request.take_text("X")) {
    with_range(write_memory);
  } else if (request.take_text("qCRC:")) {
    with_range(give_crc);
  } else if (request.take_text("I")) {
    accept_input();
  } else if (request.take_text("R")) {
    restart(request.take_number());
  } else if (request.take_text("qHinoki")) {
    reply.add_text(version);
    while (!request.is_used_up()) reply.add(request.take());
  }
  reply.send();
}

// The first byte, which no text holds, sets this apart from the program's output.
void announce(int signal) {
  hinoki_board_put('\xff');
  reply.clear();
  reply.add('S');
  reply.add_hex(signal);
  reply.send();
}

}  // namespace
}  // namespace hinoki::gdb

using namespace hinoki::gdb;

void hinoki_gdb_serve(int signal) {
  constexpr int interrupt = 2;
  constexpr int ctrl_c = 3;
  if (signal == interrupt && hinoki_board_get() != ctrl_c) return;
  // The program's watchdog runs on while the program is stopped.
  hinoki::board::take_over_watchdog();
  if (signal != 0) announce(signal);
  for (;;) {
    const uint8_t byte = Buffer::next_byte();
    if (byte == '-') reply.send();
    if (byte != '$') continue;
    const bool is_sound = request.receive();
    hinoki_board_put(is_sound ? '+' : '-');
    if (!is_sound) continue;
    if (request.take_text("c")) break;
    answer();
  }
  // The program may have seen the UART ready just before it was stopped.
  hinoki_board_drain();
  listen();
}

// The board's start-up code comes here, as it does for any program.
extern "C" [[noreturn]] void hinoki_boot() {
  for (volatile uint8_t* byte = hinoki_bss_start; byte < hinoki_bss_end; ++byte) *byte = 0;
  hinoki_board_initialize();
  link().listen = listen;
  hinoki_gdb_serve(0);
  hinoki_gdb_resume();
}
