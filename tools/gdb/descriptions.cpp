#include "gdb/descriptions.h"

#include "support/text.h"

namespace hinoki::gdb {

std::string describe_registers(const cpu::Cpu& cpu, std::size_t register_count) {
  return fmt::format("<target><architecture>{}</architecture><osabi>none</osabi>{}</target>",
                     cpu.gdb_architecture, cpu.gdb_features(register_count));
}

std::string describe_threads(const std::vector<Thread>& threads) {
  std::string xml = "<threads>";
  for (const Thread& thread : threads) {
    xml += fmt::format(R"(<thread id="{:x}" name="{}">{}</thread>)", thread.id,
                       xml_text(thread.name), xml_text(thread.state));
  }
  return xml + "</threads>";
}

}  // namespace hinoki::gdb
