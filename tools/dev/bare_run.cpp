// Gives simulator/checks our CPU cores and decoders, without a board.
//   simulator_bare_run sh3|h8300h run ELF [REPORT]
//       Runs a program that was written for GDB's simulator, with its write and exit calls.
//       REPORT gets a line for each row of the instruction table: runs, mnemonic, pattern.
//   simulator_bare_run sh3|h8300h decode BINARY STRIDE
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
#include "simulator/checks/bare_board.h"
#include "simulator/h8300h/cpu.h"
#include "simulator/sh3/cpu.h"

namespace {

using namespace hinoki;
using namespace hinoki::simulator;
using Bytes = std::vector<std::uint8_t>;

class BareRun {
 public:
  BareRun(const cpu::Cpu& cpu, const image::Image& program) : sh_(&cpu == &cpu::sh3()) {
    if (sh_) {
      machine_ = std::make_unique<Engine<BareBoard<sh3::Cpu>>>(Options{});
    } else {
      machine_ = std::make_unique<Engine<BareBoard<h8300h::Cpu>>>(Options{});
    }
    for (const image::Segment& segment : program.segments) {
      machine_->load(segment.address, segment.bytes);
    }
    machine_->start_at(program.entry.value_or(0));
    for (unsigned number = 0; number < (sh_ ? 16U : 9U); ++number) {
      machine_->write_register(number, 0);
    }
    machine_->observe([this](const Observation& next) { ++runs_[pattern_at(next.pc)]; });
  }

  int run() {
    constexpr std::uint64_t hung = 20'000'000;
    while (machine_->counters().instructions < hung) {
      if (const std::optional<int> status = sh_ ? serve_sh_call() : serve_h8_call()) return *status;
      const Stop stop = machine_->step(Interrupts::hold);
      if (stop.reason != StopReason::limit) throw Error("at {:#x}: {}", stop.pc, stop.message);
    }
    throw Error("the program does not end");
  }

  void report(const std::string& path) {
    auto file = fmt::output_file(path);
    const auto list = [&](const auto& table) {
      for (const auto& row : table) {
        file.print("{} {} {}\n", runs_[row.pattern.data()], row.mnemonic, row.pattern);
      }
    };
    sh_ ? list(sh3::instructions()) : list(h8300h::instructions());
  }

 private:
  Bytes bytes_at(std::uint32_t address, std::uint32_t size) {
    Bytes bytes(size);
    if (!machine_->peek(address, bytes)) throw Error("cannot read {:#x}", address);
    return bytes;
  }

  const char* pattern_at(std::uint32_t address) {
    const Bytes bytes = bytes_at(address, h8300h::longest_instruction);
    if (sh_) return sh3::opcode_table()[bytes[0] | bytes[1] << 8].pattern.data();
    const h8300h::Instruction* const row = h8300h::match(bytes).instruction;
    return row != nullptr ? row->pattern.data() : nullptr;
  }

  /// Prints the buffer whose address and length are in two registers, and passes the call.
  void serve_write(unsigned first_register, unsigned pc_register) {
    const Bytes bytes = bytes_at(machine_->read_register(first_register),
                                 machine_->read_register(first_register + 1));
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
    machine_->write_register(pc_register, machine_->pc() + 2);
  }

  std::optional<int> serve_sh_call() {
    const Bytes trapa_34{0x22, 0xC3};
    if (bytes_at(machine_->pc(), 2) != trapa_34) return std::nullopt;
    if (machine_->read_register(4) == 1) return machine_->read_register(5) & 0xFF;
    serve_write(6, 16);
    return std::nullopt;
  }

  std::optional<int> serve_h8_call() {
    const Bytes next = bytes_at(machine_->pc(), 2);
    const Bytes sleep{0x01, 0x80};
    const Bytes jsr_write{0x5F, 0xC7};
    if (next == sleep) return machine_->read_register(0) >> 8 & 0xFF;
    if (next == jsr_write) serve_write(1, 9);
    return std::nullopt;
  }

  bool sh_;
  std::unique_ptr<Machine> machine_;
  /// By the address of the row's pattern.
  std::map<const char*, std::uint64_t> runs_;
};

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
  BareRun bare(cpu, image::load(words.at(3)));
  const int status = bare.run();
  if (words.size() > 4) bare.report(words[4]);
  return status;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 2;
}
