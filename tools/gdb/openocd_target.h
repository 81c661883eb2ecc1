#pragma once

#include "runner/remote_target.h"
#include "support/process.h"

namespace hinoki::gdb {

/// A Cortex-M board behind OpenOCD's GDB server.
class OpenOcdTarget : public runner::RemoteTarget {
 public:
  /// `command` starts OpenOCD for the board. `console` may be null.
  OpenOcdTarget(const cpu::Cpu& cpu, std::vector<std::string> command,
                std::unique_ptr<link::Stream> console);

  runner::Registers read_registers() override;
  void write_register(unsigned number, std::uint32_t value) override;
  bool insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) override;
  void remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) override;
  void restart(std::uint32_t entry) override;
  std::optional<runner::Stop> wait() override;
  void send_console(std::string_view bytes) override;
  std::string take_console() override;
  bool programs_flash() const override { return true; }
  std::string forward(std::string_view packet,
                      const std::function<void(std::string_view)>& print) override;

 private:
  std::uint16_t await_port();

  std::unique_ptr<link::Stream> console_;
  std::string output_;
  std::unique_ptr<Process> process_;
  std::unique_ptr<link::Stream> log_;
};

}  // namespace hinoki::gdb
