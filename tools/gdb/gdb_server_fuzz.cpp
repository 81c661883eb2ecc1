// Packets from GDB, one on each line, to our server in front of each simulated board.
#include <map>

#include "gdb/server.h"
#include "runner/simulator_target.h"
#include "support/fuzzing.h"
#include "support/text.h"

namespace hinoki {
namespace {

void converse(const runner::Emulation& board, const std::vector<std::string>& packets) {
  static std::map<std::string, std::shared_ptr<simulator::Machine>> machines;
  auto& machine = machines[board.simulator];
  if (!machine) {
    machine = simulator::Machine::create({board.simulator});
    machine->push_snapshot();
  }
  machine->restore_snapshot();
  runner::SimulatorTarget target(board, machine, runner::Pace::skip_idle_time);

  auto ends = link::socket_pair("fuzzer");
  link::Connection connection(std::move(ends.first));
  auto next = packets.begin();
  gdb::serve(connection, target, {}, {}, [&] {
    ends.second->discard_input();
    const std::string packet = next == packets.end() ? "D" : *next++;
    // These would end the frame, and gdb_packet_fuzz.cpp sees to frames.
    ends.second->write(link::frame_packet(packet.substr(0, packet.find_first_of("$#"))));
    return false;
  });
}

}  // namespace

void fuzzing::try_input(std::string_view input) {
  const std::vector<std::string> packets = split(input, '\n');
  converse({.board = "", .arch = "h8300h", .simulator = "aki-h8-3069f"}, packets);
  converse({.board = "", .arch = "sh3", .simulator = "ms7727cp01"}, packets);
}

}  // namespace hinoki
