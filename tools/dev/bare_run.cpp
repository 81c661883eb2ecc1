// Gives simulator/checks our CPU cores and decoders.
//   simulator_bare_run ARCH run ELF [REPORT]
//       Runs a program that was written for GDB's simulator, with its write and exit calls, or on
//       the Cortex-M0 for QEMU's micro:bit, with those of semihosting.
//       REPORT gets a line for each row of the instruction table: runs, mnemonic, pattern.
//   simulator_bare_run ARCH decode BINARY STRIDE
//       Prints the length and text of the instruction at every STRIDE bytes.

#include <fmt/os.h>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "cpu/cpu.h"
#include "image/image.h"
#include "simulator/armv6m/instructions.h"
#include "simulator/checks/bare_board.h"
#include "simulator/h8300h/cpu.h"
#include "simulator/sh3/cpu.h"

namespace {

using namespace hinoki;
using namespace hinoki::simulator;
using Bytes = std::vector<std::uint8_t>;

/// How one CPU's programs are run.
class BareRun {
 public:
  BareRun(const BareRun&) = delete;
  BareRun& operator=(const BareRun&) = delete;
  virtual ~BareRun() = default;

  int run(const image::Image& program) {
    for (const image::Segment& segment : program.segments) {
      machine_->load(segment.address, segment.bytes);
    }
    machine_->start_at(program.entry.value_or(0));
    for (unsigned number = 0; number < cleared_; ++number) machine_->write_register(number, 0);
    machine_->observe([this](const Observation& next) {
      Bytes bytes(h8300h::longest_instruction);
      if (machine_->peek(next.pc, bytes)) ++runs_[pattern_of(bytes).data()];
    });

    constexpr std::uint64_t hung = 20'000'000;
    while (machine_->counters().instructions < hung) {
      Bytes next(2);
      if (machine_->peek(machine_->pc(), next)) {
        if (const std::optional<int> status = serve_call(next)) return *status;
      }
      const Stop stop = machine_->step(Interrupts::take);
      if (stop.reason != StopReason::limit) throw Error("at {:#x}: {}", stop.pc, stop.message);
    }
    throw Error("the program does not end");
  }

  virtual void report(const std::string& path) = 0;

 protected:
  /// The first `cleared` registers start as 0.
  BareRun(std::unique_ptr<Machine> machine, unsigned cleared)
      : machine_(std::move(machine)), cleared_(cleared) {}

  [[nodiscard]] virtual std::string_view pattern_of(const Bytes& instruction) const = 0;
  /// Carries out the call to the host that starts with these two bytes, if one does. Gives the
  /// program's status once it has ended.
  virtual std::optional<int> serve_call(const Bytes& next) = 0;

  [[nodiscard]] std::uint32_t get(unsigned number) const { return machine_->read_register(number); }
  void skip_call() {
    machine_->write_register(cpu::named(machine_->arch()).pc, machine_->pc() + 2);
  }
  Bytes bytes_at(std::uint32_t address, std::uint32_t size) {
    Bytes bytes(size);
    if (!machine_->peek(address, bytes)) throw Error("cannot read {:#x}", address);
    return bytes;
  }
  void serve_write(std::uint32_t address, std::uint32_t size) {
    std::fwrite(bytes_at(address, size).data(), 1, size, stdout);
    skip_call();
  }
  template <class Row>
  void list(const std::string& path, std::span<const Row> table) {
    auto file = fmt::output_file(path);
    for (const Row& row : table) {
      file.print("{} {} {}\n", runs_[row.pattern.data()], row.mnemonic, row.pattern);
    }
  }

 private:
  std::unique_ptr<Machine> machine_;
  unsigned cleared_;
  /// By the address of the row's pattern.
  std::map<const char*, std::uint64_t> runs_;
};

class ShRun : public BareRun {
 public:
  ShRun() : BareRun(std::make_unique<Engine<BareBoard<sh3::Cpu>>>(Options{}), 16) {}
  void report(const std::string& path) override { list(path, sh3::instructions()); }

 private:
  [[nodiscard]] std::string_view pattern_of(const Bytes& bytes) const override {
    return sh3::opcode_table()[bytes[0] | bytes[1] << 8].pattern;
  }
  std::optional<int> serve_call(const Bytes& next) override {
    const Bytes trapa_34{0x22, 0xC3};
    if (next != trapa_34) return std::nullopt;
    if (get(4) == 1) return get(5) & 0xFF;
    serve_write(get(6), get(7));
    return std::nullopt;
  }
};

class H8Run : public BareRun {
 public:
  H8Run() : BareRun(std::make_unique<Engine<BareBoard<h8300h::Cpu>>>(Options{}), 9) {}
  void report(const std::string& path) override { list(path, h8300h::instructions()); }

 private:
  [[nodiscard]] std::string_view pattern_of(const Bytes& bytes) const override {
    const h8300h::Instruction* const row = h8300h::match(bytes).instruction;
    return row != nullptr ? row->pattern : "";
  }
  std::optional<int> serve_call(const Bytes& next) override {
    const Bytes sleep{0x01, 0x80};
    const Bytes jsr_write{0x5F, 0xC7};
    if (next == sleep) return get(0) >> 8 & 0xFF;
    if (next == jsr_write) serve_write(get(1), get(2));
    return std::nullopt;
  }
};

class ArmRun : public BareRun {
 public:
  ArmRun() : BareRun(Machine::create({.model = "microbit"}), 13) {}
  void report(const std::string& path) override { list(path, armv6m::instructions()); }

 private:
  static std::uint32_t number_at(const Bytes& bytes, unsigned offset, unsigned size) {
    return load_bytes<std::endian::little>(&bytes[offset], size);
  }
  [[nodiscard]] std::string_view pattern_of(const Bytes& bytes) const override {
    const std::uint32_t first = number_at(bytes, 0, 2);
    const bool wide = armv6m::begins_wide_instruction(first);
    return armv6m::match({wide ? first << 16 | number_at(bytes, 2, 2) : first}).pattern;
  }
  std::optional<int> serve_call(const Bytes& next) override {
    const Bytes bkpt_ab{0xAB, 0xBE};
    constexpr std::uint32_t sys_write = 5;
    constexpr std::uint32_t sys_exit = 0x18;
    if (next != bkpt_ab) return std::nullopt;
    if (get(0) == sys_exit) return 0;
    if (get(0) == sys_write) {
      const Bytes request = bytes_at(get(1), 12);
      serve_write(number_at(request, 4, 4), number_at(request, 8, 4));
    } else {
      skip_call();
    }
    return std::nullopt;
  }
};

std::unique_ptr<BareRun> run_for(const cpu::Cpu& cpu) {
  if (&cpu == &cpu::sh3()) return std::make_unique<ShRun>();
  if (&cpu == &cpu::h8300h()) return std::make_unique<H8Run>();
  if (&cpu == &cpu::armv6m()) return std::make_unique<ArmRun>();
  throw Error("no way to run programs of {} is known", cpu.arch);
}

void decode_file(const cpu::Cpu& cpu, const std::string& path, std::uint32_t stride) {
  std::ifstream file(path, std::ios::binary);
  const Bytes bytes(std::istreambuf_iterator<char>(file), {});
  for (std::uint32_t address = 0; address < bytes.size(); address += stride) {
    const Decoded decoded = cpu.disassemble(address, std::span(bytes).subspan(address));
    fmt::print("{} {}\n", decoded.length, decoded.text);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  const cpu::Cpu& cpu = cpu::named(words.at(1));
  if (words.at(2) == "decode") {
    decode_file(cpu, words.at(3), std::stoul(words.at(4)));
    return 0;
  }
  const std::unique_ptr<BareRun> bare = run_for(cpu);
  const int status = bare->run(image::load(words.at(3)));
  if (words.size() > 4) bare->report(words[4]);
  return status;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 2;
}
