#include "cli/emulation_options.h"

#include <cmath>

#include "cli/app_options.h"
#include "image/elf_file.h"
#include "project/layers.h"
#include "support/status.h"

namespace hinoki::cli {

Options emulation_options() {
  return {{"--serial", "PORT=TIE",
           "Tie a serial port to pty:PATH, tcp:NUMBER or file:PATH; may repeat"},
          {"--vcd", "FILE", "Record the virtual board's pins, for PulseView or GTKWave"},
          {"--forward", "HOST_PORT:PORT",
           "Lead a loopback TCP port to the board, or after udp: a UDP port; may repeat"},
          {"--online", "", "Let the virtual board reach whatever this computer can"},
          {"--pcap", "FILE", "Record the virtual board's Ethernet frames, for Wireshark"},
          {"--qemu", "", "Use QEMU, on a board that has both it and our simulator"}};
}

Options duration_option() {
  return {{"--for", "SECONDS", "Stop after this much virtual time, with status 0"}};
}

void refuse_emulation_options(const Arguments& arguments, std::string_view remedy) {
  for (const Option& option : emulation_options() + duration_option()) {
    if (arguments.has(option.key())) throw UsageError("{} needs {}", option.key(), remedy);
  }
}

runner::Emulation emulation_for(const Arguments& arguments, const project::Board& board,
                                const project::Settings& settings) {
  runner::Emulation emulation = runner::emulation_of(board, settings);
  if (arguments.has("--qemu")) {
    if (emulation.qemu.empty()) throw UsageError("QEMU has no model of {}", board.name);
    emulation.simulator.clear();
  }
  bench::Plan& plan = emulation.bench;
  if (const auto seconds = arguments.seconds("--for")) {
    plan.duration = std::chrono::nanoseconds(std::llround(*seconds * 1e9));
  }
  for (const std::string& tie : arguments.list("--serial")) {
    plan.serial.push_back(bench::SerialPlan::parse(tie));
  }
  plan.vcd = arguments.text("--vcd");
  for (const std::string& forward : arguments.list("--forward")) {
    plan.network.forwards.push_back(bench::ForwardPlan::parse(forward));
  }
  plan.network.online = arguments.has("--online");
  plan.network.pcap = arguments.text("--pcap");
  if (plan.has_options() && emulation.simulator.empty()) {
    refuse_emulation_options(arguments, arguments.has("--qemu")
                                            ? "our simulator, so it does not go with --qemu"
                                            : "our simulator, and this board runs on QEMU");
  }
  return emulation;
}

void wire_parts(runner::Emulation& emulation, const project::Selection& selection,
                const project::Board& board, Memories memories) {
  bench::Plan& plan = emulation.bench;
  plan.folder = project::app_folder(selection);
  const project::Table manifest = project::read_manifest(plan.folder);
  plan.parts = manifest.items("part");
  for (const project::Table& section : manifest.members("boards")) {
    if (section.name() != board.name) continue;
    for (const project::Table& part : section.items("part")) plan.parts.push_back(part);
  }
  if (memories == Memories::kept) {
    plan.kept_folder = project::build_root(selection) / board.name / "parts";
  }
  if (!plan.parts.empty() && emulation.simulator.empty()) {
    print_warning("QEMU has none of the parts that hinoki.toml names");
  }
}

runner::Emulation emulation_for(const Arguments& arguments, const builder::Result& built,
                                Memories memories) {
  runner::Emulation emulation = emulation_for(arguments, built.board, built.settings);
  wire_parts(emulation, selected_app(arguments), built.board, memories);
  const image::ElfFile elf(built.elf);
  if (const image::Symbol* const partition = elf.find_symbol("hinoki_storage_start")) {
    emulation.bench.partition_start = partition->address;
    emulation.bench.partition_size = built.settings.integer("storage_size");
  }
  return emulation;
}

}  // namespace hinoki::cli
